// Writes and reads a stream of random updates.
using System;
using System.Collections;
using System.Linq;
using System.Runtime.CompilerServices;
using game;

internal static class Codec
{
    public static void Run(int rounds)
    {
        Random random = new(1);
        Plain[] plains = Enumerable.Range(0, Bench.Count).Select(_ => new Plain(random)).ToArray();
        Update[] updates = Array.ConvertAll(plains, plain => plain.ToUpdate());
        byte[] generated = new byte[32 * Bench.Count], byHand = new byte[generated.Length];
        BitArray bits = new(8 * generated.Length);
        Update update = new();
        Plain scratch = new(random);

        Bench.Race("write update", rounds, () => Write(generated, updates), () => Write(new WordStream(byHand), plains),
            "BitArray", () => Write(new BitArrayStream(bits), plains));
        if (!generated.SequenceEqual(byHand)) throw new InvalidOperationException("the streams differ");
        Bench.Race("read update", rounds, () => Read(generated, update), () => Read(new WordStream(byHand), scratch),
            "BitArray", () => Read(new BitArrayStream(bits), scratch));
    }

    private static long Write(byte[] bytes, Update[] updates)
    {
        Writer writer = new(bytes);
        foreach (Update update in updates) writer.TryWriteUpdate(update);
        return writer.Position;
    }

    private static long Write<T>(T stream, Plain[] plains) where T : struct, IBitStream
    {
        foreach (Plain plain in plains) plain.Write(ref stream);
        return stream.Position;
    }

    private static long Read(byte[] bytes, Update update)
    {
        Reader reader = new(bytes);
        for (int i = 0; i < Bench.Count; i++) reader.TryReadUpdate(update);
        return 8 * bytes.Length - reader.BitsLeft;
    }

    private static long Read<T>(T stream, Plain plain) where T : struct, IBitStream
    {
        for (int i = 0; i < Bench.Count; i++) plain.Read(ref stream);
        return stream.Position;
    }

    // The hand-written update. It works on a copy of the stream, which it keeps only on success.
    private sealed class Plain
    {
        private readonly byte[] _targets = new byte[12];
        private ulong _position, _heading, _look, _sheet, _alias;
        private int _present, _targetCount;
        private bool _hasAlias;

        public Plain(Random random)
        {
            _present = random.Next(32);
            _position = (ulong)random.NextInt64(1L << 48);
            _heading = (ulong)random.Next(256);
            _look = (ulong)(random.Next(1 << 22) << 7 | random.Next(100));
            _sheet = (ulong)random.Next(1 << 20);
            _alias = (ulong)random.Next(1 << 16);
            _hasAlias = random.Next(2) == 0;
            _targetCount = random.Next(13);
            random.NextBytes(_targets);
        }

        public Update ToUpdate()
        {
            Update update = new() { POSITION = _position, HEADING = _heading, LOOK = _look, SHEET = _sheet, SHEET_alias = _hasAlias ? _alias : null };
            update.TrySet_TARGETS(_targets.AsSpan(0, _targetCount));
            foreach (int absent in Enumerable.Range(0, 5).Where(index => (_present >> index & 1) == 0)) update.Present.Remove((Property)absent);
            return update;
        }

        public bool Write<T>(ref T stream) where T : struct, IBitStream
        {
            T s = stream;
            if (Mark(ref s, (_present & 1) != 0)) s.Put(_position, 48);
            if (Mark(ref s, (_present & 30) != 0))
            {
                if (Mark(ref s, (_present & 2) != 0)) s.Put(_heading, 8);
                if (Mark(ref s, (_present & 28) != 0))
                {
                    if (Mark(ref s, (_present & 4) != 0))
                    {
                        if ((_look & 0x7f) >= 100) return false;
                        s.Put(_look, 32);
                    }
                    if (Mark(ref s, (_present & 8) != 0))
                    {
                        s.Put(_sheet, 20);
                        if (Mark(ref s, _hasAlias)) s.Put(_alias, 16);
                    }
                    if (Mark(ref s, (_present & 16) != 0))
                    {
                        s.Put((ulong)_targetCount, 4);
                        foreach (byte target in _targets.AsSpan(0, _targetCount)) s.Put(target, 8);
                    }
                }
            }
            if (s.HasFailed) return false;
            stream = s;
            return true;
        }

        public bool Read<T>(ref T stream) where T : struct, IBitStream
        {
            T s = stream;
            int present = _present = 0;
            if (s.Take(1) != 0) (present, _position) = (1, s.Take(48));
            if (s.Take(1) != 0)
            {
                if (s.Take(1) != 0) (present, _heading) = (present | 2, s.Take(8));
                if (s.Take(1) != 0)
                {
                    if (s.Take(1) != 0)
                    {
                        (present, _look) = (present | 4, s.Take(32));
                        if ((_look & 0x7f) >= 100) return false;
                    }
                    if (s.Take(1) != 0)
                    {
                        (present, _sheet, _hasAlias) = (present | 8, s.Take(20), s.Take(1) != 0);
                        if (_hasAlias) _alias = s.Take(16);
                    }
                    if (s.Take(1) != 0)
                    {
                        (present, _targetCount) = (present | 16, (int)s.Take(4));
                        if (_targetCount > 12) return false;
                        foreach (ref byte target in _targets.AsSpan(0, _targetCount)) target = (byte)s.Take(8);
                    }
                }
            }
            if (s.HasFailed) return false;
            (stream, _present) = (s, present);
            return true;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool Mark<T>(ref T stream, bool isPresent) where T : struct, IBitStream
        {
            stream.Put(isPresent ? 1UL : 0, 1);
            return isPresent;
        }
    }
}
