// The requests about records.
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;

internal abstract class Records
{
    public static Records Named(string name) =>
        Of(Driver.Spellings(name).Select(Driver.FindType).First(type => type?.GetMethod("TryFromBytes") != null)!);

    public string Answer(string verb, string[] words)
    {
        if (verb == "default") return Hex(Type.GetProperty("Default")!.GetValue(null)!);
        if (FromHex(words[0]) is not object record) return "refused";
        return verb switch
        {
            "text" => record.ToString()!,
            "get" => Get(record, words[1], int.Parse(words[2])),
            "set" => Set(record, words[1], int.Parse(words[2]), words[3]),
            "getcase" => GetCase(record, words[1] + "_" + words[2]),
            "setcase" => Set(record, words[1] + "_" + words[2], 0, words[3]),
            _ => throw new ArgumentException(verb),
        };
    }

    protected abstract Type Type { get; }

    protected abstract object? FromHex(string hex);

    protected abstract string Hex(object record);

    private static Records Of(Type type) => (Records)Activator.CreateInstance(typeof(Typed<>).MakeGenericType(type))!;

    private static string Show(object value) => value switch
    {
        bool flag => flag ? "1" : "0",
        float single => Show((double)single),
        double real => $"x{BitConverter.DoubleToInt64Bits(real):x16}",
        Enum member => Show(Convert.ChangeType(member, member.GetTypeCode())),
        IConvertible => Driver.Invariant(value),
        _ => value.GetType().Name + ":" + Of(value.GetType()).Hex(value),
    };

    // Null if the type cannot hold it.
    private static object? Parse(string text, Type type)
    {
        if (text.Contains(':')) return Of(type).FromHex(text.Split(':')[1]);
        if (text[0] == 'x') return Convert.ChangeType(BitConverter.Int64BitsToDouble(Convert.ToInt64(text[1..], 16)), type);
        if (type == typeof(bool)) return text is "0" or "1" ? text == "1" : null;
        if (type.IsEnum) return Parse(text, type.GetEnumUnderlyingType()) is object number ? Enum.ToObject(type, number) : null;
        try
        {
            return Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
        }
        catch (OverflowException)
        {
            return null;
        }
    }

    private PropertyInfo? Accessor(string field) =>
        Driver.Spellings(field).Select(Type.GetProperty).FirstOrDefault(property => property is { CanWrite: true });

    private string Get(object record, string field, int index) =>
        Show(Type.GetMethod("Get_" + field)?.Invoke(record, new object[] { index }) ?? Accessor(field)!.GetValue(record)!);

    private string GetCase(object record, string name)
    {
        object[] held = new object[1];
        return (bool)Type.GetMethod("TryGet_" + name)!.Invoke(record, held)! ? Show(held[0]) : "none";
    }

    // The setter that throws, where there is one, must do what the one that returns does.
    private string Set(object record, string name, int index, string text)
    {
        MethodInfo setter = Type.GetMethod("TrySet_" + name)!;
        ParameterInfo[] parameters = setter.GetParameters();
        bool isArray = parameters.Length == 2;
        if (Parse(text, parameters[^1].ParameterType) is not object value || (!isArray && index != 0))
        {
            return "refused " + Hex(record);
        }

        object[] arguments = isArray ? new[] { index, value } : new[] { value };
        object twin = FromHex(Hex(record))!;
        bool isSet = (bool)setter.Invoke(record, arguments)!;
        MethodInfo? thrower = isArray ? Type.GetMethod("Set_" + name) : Accessor(name)?.SetMethod;
        if (thrower != null && (Returns(thrower, twin, arguments) != isSet || !twin.Equals(record))) return "the setters disagree";
        return (isSet ? "ok " : "refused ") + Hex(record);
    }

    private static bool Returns(MethodInfo method, object record, object[] arguments)
    {
        try
        {
            method.Invoke(record, arguments);
            return true;
        }
        catch (TargetInvocationException thrown) when (thrown.InnerException is ArgumentOutOfRangeException)
        {
            return false;
        }
    }

    // Reflection cannot pass a span, but a delegate can.
    private sealed class Typed<T> : Records where T : struct
    {
        private static readonly Reading TryFromBytes = typeof(T).GetMethod("TryFromBytes")!.CreateDelegate<Reading>();
        private static readonly Writing ToBytes = typeof(T).GetMethod("ToBytes")!.CreateDelegate<Writing>();

        private delegate bool Reading(ReadOnlySpan<byte> bytes, out T record);

        private delegate void Writing(ref T record, Span<byte> bytes);

        protected override Type Type => typeof(T);

        protected override object? FromHex(string hex) => TryFromBytes(Driver.Bytes(hex), out T record) ? record : null;

        protected override string Hex(object record)
        {
            byte[] bytes = new byte[(int)Type.GetField("ByteCount")!.GetValue(null)!];
            T typed = (T)record;
            ToBytes(ref typed, bytes);
            return Driver.Hex(bytes);
        }
    }
}
