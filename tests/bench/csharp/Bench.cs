// Times the rivals of each job in turn, round after round, and keeps the best time of each.
using System;
using System.Diagnostics;
using System.Linq;

internal static class Bench
{
    public const int Count = 4096;

    private const int Passes = 50;

    // A rival does its job on Count items and returns a checksum, on which all must agree.
    public static void Race(string job, int rounds, Func<long> generated, Func<long> byHand, string peerName, Func<long> peer)
    {
        Func<long>[] rivals = { generated, byHand, peer };
        if (rivals.Select(rival => rival()).Distinct().Count() != 1) throw new InvalidOperationException($"{job}: the rivals disagree");

        double[] best = { double.MaxValue, double.MaxValue, double.MaxValue };
        for (int turn = 0; turn < rounds * Passes * rivals.Length; turn++)
        {
            int rival = turn % rivals.Length;
            long start = Stopwatch.GetTimestamp();
            rivals[rival]();
            best[rival] = Math.Min(best[rival], (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency / Count);
        }
        Console.WriteLine($"{job,-14} {best[0],6:F2} ns, {best[0] / best[1]:F2} times the time by hand, " +
            $"{best[2] / best[0]:F1} times as fast as {peerName}");
    }

    private static void Main(string[] arguments)
    {
        Accessors.Run(int.Parse(arguments[0]));
        Codec.Run(int.Parse(arguments[0]));
    }
}
