using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace GameTelemetry
{
    /// <summary>Blocks that never move, for C to point into. They last as long as this.</summary>
    sealed unsafe class NativeMemory
    {
        readonly List<IntPtr> blocks = new List<IntPtr>();

        ~NativeMemory()
        {
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
        }

        public void* Allocate(int size)
        {
            IntPtr block = Marshal.AllocHGlobal(Math.Max(size, 1));
            blocks.Add(block);
            return (void*)block;
        }

        public IntPtr Copy(string text)
        {
            if (text == null) return IntPtr.Zero;
            byte[] bytes = Utf8.From(text);
            var block = (IntPtr)Allocate(bytes.Length);
            Marshal.Copy(bytes, 0, block, bytes.Length);
            return block;
        }

        /// <summary>An array of strings that ends with NULL.</summary>
        public IntPtr Copy(string[] texts)
        {
            if (texts == null) return IntPtr.Zero;
            var array = (IntPtr*)Allocate((texts.Length + 1) * IntPtr.Size);
            for (int i = 0; i < texts.Length; i++) array[i] = Copy(texts[i] ?? "");
            array[texts.Length] = IntPtr.Zero;
            return (IntPtr)array;
        }
    }
}
