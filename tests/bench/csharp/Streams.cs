// The bit streams under the hand-written codec. Each fails for good once it has run out of room.
using System;
using System.Buffers.Binary;
using System.Collections;
using System.Runtime.CompilerServices;

internal interface IBitStream
{
    int Position { get; }

    bool HasFailed { get; }

    void Put(ulong value, int bits);

    ulong Take(int bits);
}

// Moves up to 56 bits at a time through a word. Unlike the generated one, it needs 8 spare bytes.
internal struct WordStream : IBitStream
{
    private readonly byte[] _bytes;
    private ulong _word;

    public WordStream(byte[] bytes) : this() => _bytes = bytes;

    public int Position { get; private set; }

    public bool HasFailed { get; private set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Put(ulong value, int bits)
    {
        int at = Position >> 3;
        if (value >> bits != 0 || at + 8 > _bytes.Length)
        {
            HasFailed = true;
            return;
        }
        _word = _word << bits | value;
        BinaryPrimitives.WriteUInt64BigEndian(_bytes.AsSpan(at, 8), _word << -((Position & 7) + bits));
        Position += bits;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ulong Take(int bits)
    {
        int at = Position >> 3;
        if (at + 8 > _bytes.Length)
        {
            HasFailed = true;
            return 0;
        }
        ulong word = BinaryPrimitives.ReadUInt64BigEndian(_bytes.AsSpan(at, 8)) << (Position & 7);
        Position += bits;
        return word >> (64 - bits);
    }
}

internal struct BitArrayStream : IBitStream
{
    private readonly BitArray _bits;

    public BitArrayStream(BitArray bits) : this() => _bits = bits;

    public int Position { get; private set; }

    public bool HasFailed { get; private set; }

    public void Put(ulong value, int bits)
    {
        HasFailed |= value >> bits != 0 || Position + bits > _bits.Length;
        while (!HasFailed && bits-- > 0) _bits[Position++] = (value >> bits & 1) != 0;
    }

    public ulong Take(int bits)
    {
        HasFailed |= Position + bits > _bits.Length;
        ulong value = 0;
        while (!HasFailed && bits-- > 0) value = value << 1 | (_bits[Position++] ? 1UL : 0);
        return value;
    }
}
