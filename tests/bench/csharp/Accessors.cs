// Reads four fields of a record, and sets three, refusing what they do not allow.
using System;
using System.Collections.Specialized;
using System.Linq;
using game;

internal static class Accessors
{
    private static readonly BitVector32.Section Hat = BitVector32.CreateSection(127);
    private static readonly BitVector32.Section Color = BitVector32.CreateSection(7, Hat);
    private static readonly BitVector32.Section Weapon = BitVector32.CreateSection(2047, Color);
    private static readonly BitVector32.Section Level = BitVector32.CreateSection(255, Weapon);

    public static void Run(int rounds)
    {
        Random random = new(1);
        int[] values = Enumerable.Range(0, Bench.Count).Select(_ => random.Next(100)).ToArray();
        Look[] looks = new Look[Bench.Count];
        uint[] words = new uint[Bench.Count];
        BitVector32[] vectors = new BitVector32[Bench.Count];
        Bench.Race("set 3 fields", rounds, () => Set(looks, values), () => Set(words, values), "BitVector32", () => Set(vectors, values));
        Bench.Race("get 4 fields", rounds, () => Get(looks), () => Get(words), "BitVector32", () => Get(vectors));
    }

    private static long Set(Look[] looks, int[] values)
    {
        for (int i = 0; i < looks.Length; i++)
        {
            ref Look look = ref looks[i];
            int value = values[i];
            look.TrySet_hat(value);
            look.TrySet_weapon(value * 3);
            look.TrySet_level(value + 1);
        }
        return (long)looks[^1].Raw;
    }

    private static long Set(uint[] words, int[] values)
    {
        for (int i = 0; i < words.Length; i++)
        {
            ref uint word = ref words[i];
            uint value = (uint)values[i];
            if (value < 100) word = word & ~0x7fu | value;
            if (value * 3 < 2048) word = word & ~(0x7ffu << 10) | value * 3 << 10;
            if (value + 1 < 256) word = word & ~(0xffu << 21) | value + 1 << 21;
        }
        return words[^1];
    }

    private static long Set(BitVector32[] vectors, int[] values)
    {
        for (int i = 0; i < vectors.Length; i++)
        {
            ref BitVector32 vector = ref vectors[i];
            int value = values[i];
            if ((uint)value < 100) vector[Hat] = value;
            if ((uint)(value * 3) < 2048) vector[Weapon] = value * 3;
            if ((uint)(value + 1) < 256) vector[Level] = value + 1;
        }
        return vectors[^1].Data;
    }

    private static long Get(Look[] looks)
    {
        long sum = 0;
        foreach (Look look in looks) sum += look.hat + look.color + look.weapon + look.level;
        return sum;
    }

    private static long Get(uint[] words)
    {
        long sum = 0;
        foreach (uint word in words) sum += (int)((word & 0x7f) + (word >> 7 & 7) + (word >> 10 & 0x7ff) + (word >> 21 & 0xff));
        return sum;
    }

    private static long Get(BitVector32[] vectors)
    {
        long sum = 0;
        foreach (BitVector32 vector in vectors) sum += vector[Hat] + vector[Color] + vector[Weapon] + vector[Level];
        return sum;
    }
}
