using System;
using System.Runtime.InteropServices;

namespace GameTelemetry
{
    /// <summary>IL2CPP knows this attribute by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }

    /// <summary>The functions that C calls. They are static, as IL2CPP requires.</summary>
    static unsafe class Callbacks
    {
        // A function pointer lasts only as long as its delegate.
        static readonly Native.WarnFn warn = OnWarning;
        static readonly Native.LogFn log = OnLine;
        static readonly Native.MakeSinkFn makeUploadSink = OnMakeUploadSink;

        public static readonly IntPtr Warn = Marshal.GetFunctionPointerForDelegate(warn);
        public static readonly IntPtr Log = Marshal.GetFunctionPointerForDelegate(log);
        public static readonly IntPtr MakeUploadSink = Marshal.GetFunctionPointerForDelegate(makeUploadSink);

        /// <summary>
        /// A hook must not call the library, but an engine's log often leads back to it. While
        /// this is set, such calls do nothing.
        /// </summary>
        [ThreadStatic] public static bool IsInside;

        [MonoPInvokeCallback(typeof(Native.WarnFn))]
        static void OnWarning(IntPtr user, Status code, byte* message)
        {
            string text = Utf8.Read(message);
            Run(() => Subsystem.Find(user)?.Warn(code, text));
        }

        [MonoPInvokeCallback(typeof(Native.LogFn))]
        static void OnLine(IntPtr user, byte* line)
        {
            string text = Utf8.Read(line);
            Run(() => Subsystem.Find(user)?.Log(text));
        }

        [MonoPInvokeCallback(typeof(Native.MakeSinkFn))]
        static Native.telemetry_sink OnMakeUploadSink(IntPtr t, IntPtr uploader)
        {
            try
            {
                return Native.telemetry_upload_sink(t, uploader);
            }
            catch (DllNotFoundException)
            {
                Console.Error.WriteLine("telemetry: cannot load the native library " +
                                        "telemetry_upload; events wait on the disk");
                return Native.telemetry_jsonl_sink(t, IntPtr.Zero);
            }
        }

        /// <summary>An exception must not unwind through the library's frames.</summary>
        public static void Run(Action hook)
        {
            IsInside = true;
            try
            {
                hook();
            }
            catch (Exception error)
            {
                Console.Error.WriteLine("telemetry: a hook threw " + error);
            }
            finally
            {
                IsInside = false;
            }
        }
    }
}
