# yaml-language-server: $schema=layoutc.schema.json
#
# What the Ryzom server tells a client about each entity in sight: how the values are packed
# (records), who is sent them and from how far (properties), and in which order (tree).
layoutc: 1
prefix: ry_
version: 1 # raise it to approve a change that `layoutc diff` reports as breaking

constants:
  MAX_THRESHOLD:
    value: 1048576
    doc: The greatest threshold in millimetres.
    extra: {nel: {type: TCoord}} # `extra` is for templates: this is for target nel (docs/nel.md)

# A width that several records share is written once. `capacity` is how many values must fit, and
# `used` how many are taken today, from which `layoutc show` works out the headroom.
types:
  WeaponRightHand: {capacity: 1024, used: 457, doc: An index into the list of right-hand items.}
  WeaponLeftHand: {capacity: 256, used: 63, doc: An index into the list of left-hand items.}
  RTrail: {bits: 4, doc: The trail that the right-hand weapon leaves.}
  LTrail: {bits: 3, doc: The trail that the left-hand weapon leaves.}
  Color: {bits: 3, doc: One of eight tints.}

# Fields fill a record from its least significant bit, in the order of the list.
records:
  SPropVisualA:
    doc: A character's sex, main armour and weapons.
    extra: {nel: {raw: PropertyA, sub_data: PropertySubData}}
    bits: 64
    fields:
      - {name: Sex, bits: 1}
      - {name: JacketModel, capacity: 256, used: 93}
      - {name: JacketColor, type: Color}
      - {name: TrouserModel, capacity: 256, used: 104}
      - {name: TrouserColor, type: Color}
      - {name: WeaponRightHand, type: WeaponRightHand}
      - {name: WeaponLeftHand, type: WeaponLeftHand}
      - {name: ArmModel, capacity: 256, used: 94}
      - {name: ArmColor, type: Color}
      - {name: HatModel, capacity: 512, used: 192}
      - {name: HatColor, type: Color}

  SPropVisualB:
    doc: A character's gloves, boots and weapon trails.
    extra: {nel: {raw: PropertyB, sub_data: PropertySubData}}
    bits: 64
    fields:
      - {name: Name, bits: 16}
      - {name: HandsModel, capacity: 512, used: 90}
      - {name: HandsColor, type: Color}
      - {name: FeetModel, capacity: 512, used: 94}
      - {name: FeetColor, type: Color}
      - {name: RTrail, type: RTrail}
      - {name: LTrail, type: LTrail}

  SPropVisualC:
    doc: A character's face and build, which show only from close by.
    extra: {nel: {raw: PropertyC, sub_data: PropertySubData}}
    bits: 64
    fields:
      - {name: MorphTarget1, bits: 3}
      - {name: MorphTarget2, bits: 3}
      - {name: MorphTarget3, bits: 3}
      - {name: MorphTarget4, bits: 3}
      - {name: MorphTarget5, bits: 3}
      - {name: MorphTarget6, bits: 3}
      - {name: MorphTarget7, bits: 3}
      - {name: MorphTarget8, bits: 3}
      - {name: EyesColor, bits: 3}
      - {name: Tattoo, capacity: 128, used: 64}
      - {name: CharacterHeight, bits: 4}
      - {name: TorsoWidth, bits: 4}
      - {name: ArmsWidth, bits: 4}
      - {name: LegsWidth, bits: 4}
      - {name: BreastSize, bits: 4}

  SAltLookProp:
    doc: How VPA is read for an NPC that takes its armour from its creature sheet.
    extra: {nel: {raw: Summary, sub_data: Element}}
    bits: 64
    fields:
      - {name: ColorTop, type: Color}
      - {name: ColorBot, type: Color}
      - {name: WeaponRightHand, type: WeaponRightHand}
      - {name: WeaponLeftHand, type: WeaponLeftHand}
      - {name: Hat, bits: 1}
      - {name: Seed, bits: 18}
      - {name: ColorHair, type: Color}
      - {name: RTrail, type: RTrail}
      - {name: LTrail, type: LTrail}
      - {name: ColorGlove, type: Color}
      - {name: ColorBoot, type: Color}
      - {name: ColorArm, type: Color}

  SAltLookProp2:
    doc: How VPB is read for such an NPC.
    extra: {nel: {raw: Summary, sub_data: PropertySubData}}
    bits: 64
    fields:
      - {name: Scale, bits: 8}

  # The records below only travel, so no change to them can spoil a saved value. Without `bits`, a
  # record is as wide as its fields.
  Position:
    doc: Where an entity is.
    stored: false
    fields:
      - {name: Z, bits: 16}
      - {name: Y, bits: 16}
      - {name: X, bits: 16}

  Orientation:
    doc: Which way an entity faces.
    stored: false
    fields:
      - {name: Theta, type: float32}

  Sheet:
    doc: The data sheet that describes an entity.
    stored: false
    fields:
      - {name: SheetId, bits: 32}
      - {name: EntityRow, bits: 20}

  Mode:
    doc: An entity's mode, with a time and a place.
    stored: false
    fields:
      - {name: Mode, bits: 8}
      - {name: TickDelta, bits: 4}
      - {name: X, bits: 16}
      - {name: Y, bits: 16}

  Contextual:
    doc: What a player can do with an entity.
    stored: false
    bits: 16
    fields:
      - {name: Selectable, type: bool}
      - {name: Givable, type: bool}
      - {name: TalkableTo, type: bool}
      - {name: Usable, type: bool}
      - {name: Liftable, type: bool}
      - {name: LookableAt, type: bool}
      - {name: Attackable, type: bool}
      - {name: Curable, type: bool}
      - {name: Invitable, type: bool}
      - {name: Harvestable, type: bool}
      - {name: CanExchangeItem, type: bool}
      - {name: Mountable, type: bool}
      - {name: Lootable, type: bool}
      - {name: Afk, type: bool}
      - {name: Invulnerable, type: bool}

  Bars:
    doc: An entity's four gauges.
    stored: false
    fields:
      - {name: HitPoints, bits: 11}
      - {name: Stamina, bits: 7}
      - {name: Sap, bits: 7}
      - {name: Focus, bits: 7}

  VisualFx:
    doc: The effects drawn around an entity.
    stored: false
    fields:
      - {name: Aura, bits: 5}
      - {name: Link, bits: 5}
      - {name: AuraReceipt, type: bool}

  PvpMode:
    doc: The kinds of combat between players that a character is open to, or safe from.
    stored: false
    fields:
      - name: Flags
        flags: [Duel, Challenge, ZoneFree, ZoneFaction, ZoneGuild, ZoneOutpost, Faction,
                FactionFlagged, ZoneSafe, Safe]

  OutpostInfos:
    doc: An outpost, and the side that a character takes there.
    stored: false
    fields:
      - {name: OutpostId, bits: 15}
      - {name: Side, bits: 1}

# `layoutc plan` may move fields between the records of a pool. SPropVisualC is in none: a field
# moved there would no longer be seen beyond 10 m.
pools:
  player: [SPropVisualA, SPropVisualB]
  npc: [SAltLookProp, SAltLookProp2]

# `self` is the entity of the player who receives the update.
kinds: [player, self, npc, creature, forage_source]

# Thresholds are in millimetres, and `near` sends a property only below its threshold. A property
# with `records` and no `bits` is as wide on the wire as their fields need.
properties:
  POSITION:
    index: 0
    slots:
      - {name: POSX, extra: {nel: {mirror: X, type: sint32}}}
      - {name: POSY, text: Y, extra: {nel: {short: POY, mirror: Y, type: sint32}}}
      - {name: POSZ, text: Z, extra: {nel: {short: POZ, mirror: Z, type: sint32}}}
    text: POS
    records: [Position]
    continuous: true
    register: false
    threshold: MAX_THRESHOLD
    send: {default: always, self: never}
    extra: {nel: {short: POS, per_slot: true}}

  ORIENTATION:
    index: 3
    text: THETA
    records: [Orientation]
    continuous: true
    threshold: 50000
    send: {default: near, self: never}
    extra: {nel: {short: THE, mirror: Theta, type: float}}

  SHEET:
    index: 4
    records: [Sheet]
    trailer: {name: alias, bits: 32}
    threshold: MAX_THRESHOLD
    send: always
    extra: {nel: {short: SHT, mirror: Sheet, type: uint32}}

  BEHAVIOUR:
    doc: For a cast or a ranged attack, the server's own code applies TARGET_LIST's threshold.
    index: 5
    bits: 48
    threshold: 60000
    send: {default: near, forage_source: never}
    extra: {nel: {short: BHV, mirror: Behaviour, type: uint64}}

  NAME_STRING_ID:
    doc: The server's own code ignores the threshold for a target, unless that is a forage source.
    index: 6
    text: NAME
    bits: 32
    threshold: 100000
    send: near
    extra: {nel: {short: NME, mirror: NameIndex, type: uint32}}

  TARGET_ID:
    index: 7
    bits: 8
    threshold: 60000
    send: {default: near, self: always}
    extra: {nel: {short: TGT, mirror: Target, type: TDataSetRow}}

  MODE:
    index: 8
    records: [Mode]
    threshold: MAX_THRESHOLD
    send: {default: always, forage_source: never}
    extra: {nel: {short: MOD, mirror: Mode, type: uint64}}

  # The next three state their `bits`, so a field that outgrows the wire is an error.
  VPA:
    index: 9
    bits: 64
    records: [SPropVisualA, SAltLookProp]
    threshold: MAX_THRESHOLD
    send: {default: near, creature: never, forage_source: never}
    extra: {nel: {short: VPA, mirror: VisualPropertyA, type: uint64}}

  VPB:
    index: 10
    bits: 47
    records: [SPropVisualB, SAltLookProp2]
    threshold: MAX_THRESHOLD
    send: {default: near, forage_source: never}
    extra: {nel: {short: VPB, mirror: VisualPropertyB, type: uint64}}

  VPC:
    doc: The protocol carries four bits more than the record uses.
    index: 11
    bits: 58
    records: [SPropVisualC]
    threshold: 10000
    send: {default: near, creature: never, forage_source: never}
    extra: {nel: {short: VPC, mirror: VisualPropertyC, type: uint64}}

  ENTITY_MOUNTED_ID:
    index: 12
    text: ENTITY_MOUNTED
    bits: 8
    threshold: MAX_THRESHOLD
    send: {default: always, creature: never, forage_source: never}
    extra: {nel: {short: MNT, mirror: EntityMounted, type: TDataSetRow}}

  RIDER_ENTITY_ID:
    index: 13
    text: RIDER_ENTITY
    bits: 8
    threshold: MAX_THRESHOLD
    send: {default: always, npc: never, forage_source: never}
    extra: {nel: {short: RDR, mirror: RiderEntity, type: TDataSetRow}}

  CONTEXTUAL:
    index: 14
    bits: 16
    records: [Contextual]
    threshold: 100000
    send: {default: near, npc: MAX_THRESHOLD} # a rule may be a threshold of its own
    extra: {nel: {short: CTX, mirror: ContextualProperty, type: uint16}}

  BARS:
    index: 15
    records: [Bars]
    threshold: 30000
    send: {default: near, self: never}
    extra: {nel: {short: BRS, mirror: Bars, type: uint32}}

  TARGET_LIST:
    index: 16
    slots:
      - {name: TARGET_LIST_0}
      - {name: TARGET_LIST_1}
      - {name: TARGET_LIST_2}
      - {name: TARGET_LIST_3}
    list: {length_bits: 8, item_bits: 8, max: 32}
    register: 32
    threshold: 141421
    send: always
    extra: {nel: {short: TLS, mirror: TargetList, type: sint32}}

  GUILD_SYMBOL:
    index: 20
    text: TARGET_GUILD_SYMBOL
    bits: 60
    threshold: MAX_THRESHOLD
    send: {default: near, creature: never, forage_source: never}
    extra: {nel: {short: TGS, mirror: GuildSymbol, type: uint64}}

  GUILD_NAME_ID:
    index: 21
    text: TARGET_GUILD_NAME_ID
    bits: 32
    threshold: MAX_THRESHOLD
    send: {default: near, creature: never, forage_source: never}
    extra: {nel: {short: TGN, mirror: GuildNameId, type: uint32}}

  VISUAL_FX:
    index: 22
    records: [VisualFx]
    threshold: 30000
    send: {default: near, creature: never}
    extra: {nel: {short: VFX, mirror: VisualFX, type: sint16}}

  EVENT_FACTION_ID:
    index: 23
    bits: 32
    threshold: 60000
    send: {default: never, player: near, self: near}
    extra: {nel: {short: EVF, mirror: EventFactionId, type: uint32}}

  PVP_MODE:
    index: 24
    records: [PvpMode]
    threshold: 60000
    send: {default: never, player: near, self: near}
    extra: {nel: {short: PVPM, mirror: PvpMode, type: uint16}}

  PVP_CLAN:
    index: 25
    bits: 32
    threshold: 60000
    send: {default: never, player: near, self: near}
    extra: {nel: {short: PVPC, mirror: PvpClan, type: uint32}}

  OWNER_PEOPLE:
    index: 26
    bits: 3
    threshold: 60000
    send: {default: never, creature: near}
    extra: {nel: {short: OWP, mirror: OwnerPeople, type: uint8}}

  OUTPOST_INFOS:
    index: 27
    records: [OutpostInfos]
    threshold: 60000
    send: {default: near, creature: never, forage_source: never}
    extra: {nel: {short: OTP, mirror: OutpostInfos, type: uint16}}

# The order on the wire. Each list and each property costs one presence bit, and a list with nothing
# present costs no more than that, so what changes most often stands nearest the root.
tree:
  - POSITION
  - - ORIENTATION
    - - - [SHEET, [BEHAVIOUR, OWNER_PEOPLE]]
        - [[NAME_STRING_ID, CONTEXTUAL], [TARGET_LIST, TARGET_ID]]
      - - [[MODE, VPA], [BARS, VISUAL_FX]]
        - - [VPB, [VPC, [EVENT_FACTION_ID, [PVP_MODE, PVP_CLAN]]]]
          - [[ENTITY_MOUNTED_ID, RIDER_ENTITY_ID], [OUTPOST_INFOS, [GUILD_SYMBOL, GUILD_NAME_ID]]]
