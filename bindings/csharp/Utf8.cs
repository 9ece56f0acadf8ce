using System.Text;

namespace GameTelemetry
{
    /// <summary>Terminated text for C. Marshalling a string would use Windows's code page.</summary>
    static unsafe class Utf8
    {
        public static byte[] From(string text) =>
            text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static string Read(byte* text)
        {
            int size = 0;
            while (text[size] != 0) size++;
            return Encoding.UTF8.GetString(text, size);
        }
    }
}
