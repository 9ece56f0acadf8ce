namespace GameTelemetry
{
    /// <summary>A typed event, as <c>telemetry catalogue generate</c> writes them.</summary>
    public interface IEvent
    {
        EventType Type { get; }
        void Write(Payload payload);
    }

    /// <summary>For generated code: a <c>telemetry_member</c>.</summary>
    public sealed class Member
    {
        readonly string key;
        readonly byte type, shape, keyType;
        readonly bool varies;
        readonly string[] labels;

        public Member(string key, byte type, byte shape, byte keyType, bool varies,
                      params string[] labels)
        {
            this.key = key;
            this.type = type;
            this.shape = shape;
            this.keyType = keyType;
            this.varies = varies;
            this.labels = labels;
        }

        internal Native.telemetry_member ToNative(NativeMemory memory, int offset) =>
            new Native.telemetry_member
            {
                key = memory.Copy(key),
                key_size = (byte)key.Length,
                type = type,
                shape = shape,
                key_type = keyType,
                offset = (ushort)offset,
                label_count = (ushort)labels.Length,
                labels = memory.Copy(labels),
                flags = varies ? Native.FlagVaries : 0,
            };
    }

    /// <summary>For generated code: the table from which the library reads a payload.</summary>
    public sealed unsafe class EventType
    {
        readonly NativeMemory memory = new NativeMemory();
        internal readonly Native.telemetry_event_type* Table;

        public EventType(string name, bool varies, double sampleRate, uint maxPerS,
                         params Member[] members)
        {
            var rows = (Native.telemetry_member*)memory.Allocate(
                members.Length * sizeof(Native.telemetry_member));
            for (int i = 0; i < members.Length; i++)
                rows[i] = members[i].ToNative(memory, i * Payload.SlotBytes);

            int size = sizeof(Native.telemetry_event_type);
            Table = (Native.telemetry_event_type*)memory.Allocate(size);
            *Table = new Native.telemetry_event_type
            {
                size = (uint)size,
                flags = varies ? Native.FlagVaries : 0,
                name = memory.Copy(name),
                name_size = (uint)name.Length,
                member_count = (uint)members.Length,
                members = rows,
                sample_rate = sampleRate,
                max_per_s = maxPerS,
            };
        }
    }
}
