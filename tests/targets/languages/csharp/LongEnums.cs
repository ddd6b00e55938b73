// A setter takes exactly the members of a long enum, and the text has their names.
using System;
using t;

var bag = Bag.Default;
bag.key = Bag_key.top;
for (int number = -460; number <= 460; number++)
{
    var item = (Bag_item)number;
    bool taken = bag.TrySet_item(item);
    if (taken != Enum.IsDefined(item) || (taken && bag.ToString() != $"item={item} key=top"))
    {
        throw new InvalidOperationException($"{number} gives {taken} and {bag}");
    }
}
return bag.TrySet_key((Bag_key)598) && !bag.TrySet_key((Bag_key)597) ? 0 : 1;
