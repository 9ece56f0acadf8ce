using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace GameTelemetry
{
    /// <summary>
    /// The life of one native subsystem. An editor unloads its scripts and keeps native libraries,
    /// so each subsystem is closed before its domain goes: no thread, lock or callback outlives it.
    /// </summary>
    sealed class Subsystem
    {
        const int CallsEndWithinMs = 5000;

        static readonly Dictionary<long, Subsystem> live = new Dictionary<long, Subsystem>();
        static long lastId;

        readonly long id = Interlocked.Increment(ref lastId);
        readonly NativeMemory memory = new NativeMemory();
        readonly EventType[] catalogue;
        readonly IntPtr handle;
        int closed;
        int calls;

        public readonly Action<Status, string> Warn;
        public volatile Action<string> Log;

        /// <summary>What callbacks are given, and <see cref="Find"/> takes.</summary>
        public IntPtr User => (IntPtr)id;

        static Subsystem()
        {
            AppDomain.CurrentDomain.DomainUnload += CloseAll;
            AppDomain.CurrentDomain.ProcessExit += CloseAll;
        }

        public Subsystem(Config config, string[] arguments)
        {
            Warn = config.Warn ?? ((code, message) => Console.Error.WriteLine("telemetry: " + message));
            catalogue = config.Catalogue;
            lock (live) live.Add(id, this);
            Native.telemetry_config native = config.ToNative(memory, User);
            try
            {
                handle = Native.telemetry_launch(ref native, arguments.Length, memory.Copy(arguments));
            }
            catch (DllNotFoundException)
            {
                Callbacks.Run(() => Warn(Status.IoError,
                    "cannot load the native library telemetry; nothing is recorded"));
            }
        }

        public static Subsystem Find(IntPtr user)
        {
            Subsystem found;
            lock (live) return live.TryGetValue((long)user, out found) ? found : null;
        }

        static void CloseAll(object sender, EventArgs unused)
        {
            List<Subsystem> all;
            lock (live) all = new List<Subsystem>(live.Values);
            foreach (Subsystem each in all) each.Close();
        }

        /// <summary>Keeps the subsystem from being destroyed until the call is disposed.</summary>
        public Call Enter()
        {
            if (handle == IntPtr.Zero || Volatile.Read(ref closed) != 0 || Callbacks.IsInside)
                return default(Call);
            // Pairs with the exchange in Close: either it sees this call, or this call sees it.
            Interlocked.Increment(ref calls);
            if (Volatile.Read(ref closed) == 0) return new Call(this);
            Interlocked.Decrement(ref calls);
            return default(Call);
        }

        public void Close()
        {
            if (Callbacks.IsInside || Interlocked.Exchange(ref closed, 1) != 0) return;
            if (handle != IntPtr.Zero && !TryDestroy()) return;
            lock (live) live.Remove(id);
            GC.KeepAlive(catalogue);
        }

        bool TryDestroy()
        {
            var waited = Stopwatch.StartNew();
            while (Volatile.Read(ref calls) != 0 && waited.ElapsedMilliseconds < CallsEndWithinMs)
                Thread.Sleep(1);
            if (Volatile.Read(ref calls) == 0)
            {
                Native.telemetry_destroy(handle);
                return true;
            }
            // A thread is stuck or was aborted in a call. Finish the file, and leave it the memory.
            Native.telemetry_end_session(handle);
            Native.telemetry_set_sink(handle, default(Native.telemetry_sink));
            return false;
        }

        public struct Call : IDisposable
        {
            readonly Subsystem subsystem;

            public Call(Subsystem subsystem) { this.subsystem = subsystem; }

            public bool IsOpen => subsystem != null;
            public IntPtr Handle => subsystem.handle;

            /// <summary><c>telemetry_is_on</c>, which is inline in C.</summary>
            public unsafe bool IsOn => IsOpen && *(int*)Handle != 0;

            public void Dispose()
            {
                if (IsOpen) Interlocked.Decrement(ref subsystem.calls);
            }
        }
    }
}
