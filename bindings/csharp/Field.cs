namespace GameTelemetry
{
    /// <summary>A key and a value of an untyped payload. An array's items need no key.</summary>
    public unsafe struct Field
    {
        internal enum Kind { Null, Bool, Int, UInt, Float, Double, String, Id = 8, Array, Object }

        readonly string key;
        readonly Kind kind;
        readonly ulong low, high;
        readonly object reference;

        Field(string key, Kind kind, ulong low, ulong high = 0, object reference = null)
        {
            this.key = key;
            this.kind = kind;
            this.low = low;
            this.high = high;
            this.reference = reference;
        }

        public static Field Null(string key) => new Field(key, Kind.Null, 0);
        public static Field Of(string key, bool value) => new Field(key, Kind.Bool, value ? 1u : 0);
        public static Field Of(string key, long value) => new Field(key, Kind.Int, *(ulong*)&value);
        public static Field Of(string key, ulong value) => new Field(key, Kind.UInt, value);
        public static Field Of(string key, float value) => new Field(key, Kind.Float, *(uint*)&value);
        public static Field Of(string key, double value) => new Field(key, Kind.Double, *(ulong*)&value);
        public static Field Of(string key, string value) => new Field(key, Kind.String, 0, 0, value);
        public static Field Of(string key, HashedId id) => new Field(key, Kind.Id, id.Low, id.High);
        public static Field Array(string key, params Field[] items) => new Field(key, Kind.Array, 0, 0, items);
        public static Field Object(string key, params Field[] fields) => new Field(key, Kind.Object, 0, 0, fields);

        internal static Native.telemetry_field* Write(Payload payload, Field[] fields, int level = 1)
        {
            // The library refuses deeper levels too; stopping here ends an array that holds itself.
            payload.Overflowed |= level > Native.MaxLevels;
            var rows = (Native.telemetry_field*)payload.Take(
                (long)fields.Length * sizeof(Native.telemetry_field));
            for (int i = 0; i < fields.Length && !payload.Overflowed; i++)
                rows[i] = fields[i].ToNative(payload, level);
            return rows;
        }

        Native.telemetry_field ToNative(Payload payload, int level)
        {
            var row = new Native.telemetry_field { key = payload.Copy(key), kind = kind, low = low, high = high };
            if (kind == Kind.String) row.low = (ulong)payload.Copy((string)reference);
            var items = reference as Field[];
            if (items != null)
            {
                row.count = (uint)items.Length;
                row.low = (ulong)Write(payload, items, level + 1);
            }
            return row;
        }
    }
}
