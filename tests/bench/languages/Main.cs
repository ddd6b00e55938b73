// Prints the nanoseconds of each operation on a schema of shapes.sh.
using System;
using System.Diagnostics;
using g;

const int Batch = 100;

static long Nanoseconds(Func<bool> operation, int calls = Batch)
{
    long best = long.MaxValue;
    operation(); // which compiles it
    for (var clock = Stopwatch.StartNew(); clock.ElapsedMilliseconds < 100;)
    {
        long start = Stopwatch.GetTimestamp();
        for (int i = 0; i < calls; i++)
        {
            if (!operation()) throw new InvalidOperationException("an operation was refused");
        }
        best = Math.Min(best, Stopwatch.GetTimestamp() - start);
    }
    return (long)(1e9 * best / Stopwatch.Frequency / calls);
}

static string Codec(Update update)
{
    var packet = new byte[Batch * Update.MaxBitCount];

    bool Write()
    {
        var writer = new Writer(packet);
        bool fine = true;
        for (int i = 0; i < Batch; i++) fine &= writer.TryWriteUpdate(update);
        return fine;
    }

    bool Read()
    {
        var reader = new Reader(packet);
        bool fine = true;
        for (int i = 0; i < Batch; i++) fine &= reader.TryReadUpdate(update);
        return fine;
    }

    return $"{Nanoseconds(Write, 1) / Batch} {Nanoseconds(Read, 1) / Batch}";
}

var entity = Entity1.Default;
var bytes = new byte[Entity1.ByteCount];
entity.ToBytes(bytes);
var full = new Update();
foreach (var name in Enum.GetNames<Property>()) typeof(Update).GetProperty(name)!.SetValue(full, 5UL);

Console.WriteLine(string.Join(" ",
    Nanoseconds(() => entity.TrySet_mana(1) && entity.mana > 0),
    Nanoseconds(() => Entity1.TryFromBytes(bytes, out entity)),
    Nanoseconds(() => entity.ToString().Length > 0),
    Codec(new Update { P0 = 5 }),
    Codec(full)));
