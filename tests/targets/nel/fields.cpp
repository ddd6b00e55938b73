/* Each bit-field and mask of target `nel` takes the same bits as its accessors in target `c`. */
#include "ryzom.h"
#include "ryzom_nel_fields.h"
#include "ryzom_nel_structs.h"
#include "support/test.h"

template <typename To, typename From> static To copy_bits(From from)
{
    To to;
    CHECK_EQUAL(sizeof to, sizeof from);
    memcpy(&to, &from, sizeof to);
    return to;
}

/* Compares on a random word and a random value, and adds the field's width to `bits`. */
#define CHECK_FIELD(Record, sub_data, field)                                      \
    do {                                                                          \
        Record nel = random_next(random);                                         \
        ry_##Record c = copy_bits<ry_##Record>(nel.get());                        \
        CHECK_EQUAL(nel.sub_data.field, ry_##Record##_get_##field(&c));           \
        typedef LAYOUT::Record::field Field;                                      \
        CHECK_EQUAL(Field::get(nel.get()), nel.sub_data.field);                   \
        uint64 before = nel.get();                                                \
        uint64 value = random_next(random);                                       \
        nel.sub_data.field = value & ry_##Record##_##field##_MAX;                 \
        CHECK(ry_##Record##_set_##field(&c, value &ry_##Record##_##field##_MAX)); \
        CHECK_EQUAL(nel.get(), copy_bits<uint64>(c));                             \
        CHECK_EQUAL(Field::with(before, value), nel.get());                       \
        bits += ry_##Record##_##field##_BITS;                                     \
    } while (false)

static void check_SPropVisualA(Random *random)
{
    uint bits = 0;
    CHECK_FIELD(SPropVisualA, PropertySubData, Sex);
    CHECK_FIELD(SPropVisualA, PropertySubData, JacketModel);
    CHECK_FIELD(SPropVisualA, PropertySubData, JacketColor);
    CHECK_FIELD(SPropVisualA, PropertySubData, TrouserModel);
    CHECK_FIELD(SPropVisualA, PropertySubData, TrouserColor);
    CHECK_FIELD(SPropVisualA, PropertySubData, WeaponRightHand);
    CHECK_FIELD(SPropVisualA, PropertySubData, WeaponLeftHand);
    CHECK_FIELD(SPropVisualA, PropertySubData, ArmModel);
    CHECK_FIELD(SPropVisualA, PropertySubData, ArmColor);
    CHECK_FIELD(SPropVisualA, PropertySubData, HatModel);
    CHECK_FIELD(SPropVisualA, PropertySubData, HatColor);
    CHECK_EQUAL(bits, ry_SPropVisualA_USED_BITS);
}

static void check_SPropVisualB(Random *random)
{
    uint bits = 0;
    CHECK_FIELD(SPropVisualB, PropertySubData, Name);
    CHECK_FIELD(SPropVisualB, PropertySubData, HandsModel);
    CHECK_FIELD(SPropVisualB, PropertySubData, HandsColor);
    CHECK_FIELD(SPropVisualB, PropertySubData, FeetModel);
    CHECK_FIELD(SPropVisualB, PropertySubData, FeetColor);
    CHECK_FIELD(SPropVisualB, PropertySubData, RTrail);
    CHECK_FIELD(SPropVisualB, PropertySubData, LTrail);
    CHECK_EQUAL(bits, ry_SPropVisualB_USED_BITS);
}

static void check_SPropVisualC(Random *random)
{
    uint bits = 0;
    CHECK_FIELD(SPropVisualC, PropertySubData, MorphTarget1);
    CHECK_FIELD(SPropVisualC, PropertySubData, MorphTarget2);
    CHECK_FIELD(SPropVisualC, PropertySubData, MorphTarget3);
    CHECK_FIELD(SPropVisualC, PropertySubData, MorphTarget4);
    CHECK_FIELD(SPropVisualC, PropertySubData, MorphTarget5);
    CHECK_FIELD(SPropVisualC, PropertySubData, MorphTarget6);
    CHECK_FIELD(SPropVisualC, PropertySubData, MorphTarget7);
    CHECK_FIELD(SPropVisualC, PropertySubData, MorphTarget8);
    CHECK_FIELD(SPropVisualC, PropertySubData, EyesColor);
    CHECK_FIELD(SPropVisualC, PropertySubData, Tattoo);
    CHECK_FIELD(SPropVisualC, PropertySubData, CharacterHeight);
    CHECK_FIELD(SPropVisualC, PropertySubData, TorsoWidth);
    CHECK_FIELD(SPropVisualC, PropertySubData, ArmsWidth);
    CHECK_FIELD(SPropVisualC, PropertySubData, LegsWidth);
    CHECK_FIELD(SPropVisualC, PropertySubData, BreastSize);
    CHECK_EQUAL(bits, ry_SPropVisualC_USED_BITS);
}

static void check_SAltLookProp(Random *random)
{
    uint bits = 0;
    CHECK_FIELD(SAltLookProp, Element, ColorTop);
    CHECK_FIELD(SAltLookProp, Element, ColorBot);
    CHECK_FIELD(SAltLookProp, Element, WeaponRightHand);
    CHECK_FIELD(SAltLookProp, Element, WeaponLeftHand);
    CHECK_FIELD(SAltLookProp, Element, Hat);
    CHECK_FIELD(SAltLookProp, Element, Seed);
    CHECK_FIELD(SAltLookProp, Element, ColorHair);
    CHECK_FIELD(SAltLookProp, Element, RTrail);
    CHECK_FIELD(SAltLookProp, Element, LTrail);
    CHECK_FIELD(SAltLookProp, Element, ColorGlove);
    CHECK_FIELD(SAltLookProp, Element, ColorBoot);
    CHECK_FIELD(SAltLookProp, Element, ColorArm);
    CHECK_EQUAL(bits, ry_SAltLookProp_USED_BITS);
}

static void check_SAltLookProp2(Random *random)
{
    uint bits = 0;
    CHECK_FIELD(SAltLookProp2, PropertySubData, Scale);
    CHECK_EQUAL(bits, ry_SAltLookProp2_USED_BITS);
}

int main()
{
    Random random = {1};
    for (int round = 0; round < 1000; round++) {
        check_SPropVisualA(&random);
        check_SPropVisualB(&random);
        check_SPropVisualC(&random);
        check_SAltLookProp(&random);
        check_SAltLookProp2(&random);
    }
    return 0;
}
