// The names of Unity's that the manual uses, so that its use of the bindings can be compiled.
namespace UnityEngine
{
    public class MonoBehaviour
    {
        public object gameObject;
        public static void DontDestroyOnLoad(object target) { }
    }

    public static class Application
    {
        public static string version, persistentDataPath;
        public static bool isEditor;
    }

    public static class Time
    {
        public static double timeAsDouble;
    }

    public static class Debug
    {
        public static void Log(object message) { }
        public static void LogWarning(object message) { }
    }
}
