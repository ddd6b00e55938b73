# Written by `layoutc release`. Saved values depend on it: do not edit.
layoutc: 1
prefix: ry_
version: 1

constants:
  MAX_THRESHOLD:
    value: 1048576
    doc: The greatest threshold in millimetres.
    extra: {nel: {type: TCoord}}

types:
  Color: {bits: 3, doc: One of eight tints.}
  LTrail: {bits: 3, doc: The trail that the left-hand weapon leaves.}
  RTrail: {bits: 4, doc: The trail that the right-hand weapon leaves.}
  WeaponLeftHand: {capacity: 256, used: 63, doc: An index into the list of left-hand items.}
  WeaponRightHand: {capacity: 1024, used: 457, doc: An index into the list of right-hand items.}

records:
  Bars:
    doc: An entity's four gauges.
    stored: false
    fields:
      - {name: HitPoints, bits: 11}
      - {name: Stamina, bits: 7}
      - {name: Sap, bits: 7}
      - {name: Focus, bits: 7}
  Contextual:
    doc: What a player can do with an entity.
    bits: 16
    stored: false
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
  Mode:
    doc: "An entity's mode, with a time and a place."
    stored: false
    fields:
      - {name: Mode, bits: 8}
      - {name: TickDelta, bits: 4}
      - {name: X, bits: 16}
      - {name: Y, bits: 16}
  Orientation:
    doc: Which way an entity faces.
    stored: false
    fields:
      - {name: Theta, type: float32}
  OutpostInfos:
    doc: "An outpost, and the side that a character takes there."
    stored: false
    fields:
      - {name: OutpostId, bits: 15}
      - {name: Side, bits: 1}
  Position:
    doc: Where an entity is.
    stored: false
    fields:
      - {name: Z, bits: 16}
      - {name: Y, bits: 16}
      - {name: X, bits: 16}
  PvpMode:
    doc: "The kinds of combat between players that a character is open to, or safe from."
    stored: false
    fields:
      - name: Flags
        flags:
          - Duel
          - Challenge
          - ZoneFree
          - ZoneFaction
          - ZoneGuild
          - ZoneOutpost
          - Faction
          - FactionFlagged
          - ZoneSafe
          - Safe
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
  SPropVisualA:
    doc: "A character's sex, main armour and weapons."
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
    doc: "A character's gloves, boots and weapon trails."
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
    doc: "A character's face and build, which show only from close by."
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
  Sheet:
    doc: The data sheet that describes an entity.
    stored: false
    fields:
      - {name: SheetId, bits: 32}
      - {name: EntityRow, bits: 20}
  VisualFx:
    doc: The effects drawn around an entity.
    stored: false
    fields:
      - {name: Aura, bits: 5}
      - {name: Link, bits: 5}
      - {name: AuraReceipt, type: bool}

pools:
  npc: [SAltLookProp, SAltLookProp2]
  player: [SPropVisualA, SPropVisualB]

kinds: [player, self, npc, creature, forage_source]

properties:
  POSITION:
    index: 0
    records: Position
    register: false
    slots:
      - {name: POSX, extra: {nel: {mirror: X, type: sint32}}}
      - {name: POSY, text: Y, extra: {nel: {mirror: Y, short: POY, type: sint32}}}
      - {name: POSZ, text: Z, extra: {nel: {mirror: Z, short: POZ, type: sint32}}}
    continuous: true
    text: POS
    threshold: MAX_THRESHOLD
    send: {default: always, self: never}
    extra: {nel: {per_slot: true, short: POS}}
  ORIENTATION:
    index: 3
    records: Orientation
    continuous: true
    text: THETA
    threshold: 50000
    send: {default: near, self: never}
    extra: {nel: {mirror: Theta, short: THE, type: float}}
  SHEET:
    index: 4
    records: Sheet
    trailer: {name: alias, bits: 32}
    threshold: MAX_THRESHOLD
    send: always
    extra: {nel: {mirror: Sheet, short: SHT, type: uint32}}
  BEHAVIOUR:
    index: 5
    bits: 48
    threshold: 60000
    send: {default: near, forage_source: never}
    doc: "For a cast or a ranged attack, the server's own code applies TARGET_LIST's threshold."
    extra: {nel: {mirror: Behaviour, short: BHV, type: uint64}}
  NAME_STRING_ID:
    index: 6
    bits: 32
    text: NAME
    threshold: 100000
    send: near
    doc: "The server's own code ignores the threshold for a target, unless that is a forage source."
    extra: {nel: {mirror: NameIndex, short: NME, type: uint32}}
  TARGET_ID:
    index: 7
    bits: 8
    threshold: 60000
    send: {default: near, self: always}
    extra: {nel: {mirror: Target, short: TGT, type: TDataSetRow}}
  MODE:
    index: 8
    records: Mode
    threshold: MAX_THRESHOLD
    send: {default: always, forage_source: never}
    extra: {nel: {mirror: Mode, short: MOD, type: uint64}}
  VPA:
    index: 9
    bits: 64
    records: [SPropVisualA, SAltLookProp]
    threshold: MAX_THRESHOLD
    send: {default: near, creature: never, forage_source: never}
    extra: {nel: {mirror: VisualPropertyA, short: VPA, type: uint64}}
  VPB:
    index: 10
    bits: 47
    records: [SPropVisualB, SAltLookProp2]
    threshold: MAX_THRESHOLD
    send: {default: near, forage_source: never}
    extra: {nel: {mirror: VisualPropertyB, short: VPB, type: uint64}}
  VPC:
    index: 11
    bits: 58
    records: SPropVisualC
    threshold: 10000
    send: {default: near, creature: never, forage_source: never}
    doc: The protocol carries four bits more than the record uses.
    extra: {nel: {mirror: VisualPropertyC, short: VPC, type: uint64}}
  ENTITY_MOUNTED_ID:
    index: 12
    bits: 8
    text: ENTITY_MOUNTED
    threshold: MAX_THRESHOLD
    send: {default: always, creature: never, forage_source: never}
    extra: {nel: {mirror: EntityMounted, short: MNT, type: TDataSetRow}}
  RIDER_ENTITY_ID:
    index: 13
    bits: 8
    text: RIDER_ENTITY
    threshold: MAX_THRESHOLD
    send: {default: always, npc: never, forage_source: never}
    extra: {nel: {mirror: RiderEntity, short: RDR, type: TDataSetRow}}
  CONTEXTUAL:
    index: 14
    bits: 16
    records: Contextual
    threshold: 100000
    send: {default: near, npc: MAX_THRESHOLD}
    extra: {nel: {mirror: ContextualProperty, short: CTX, type: uint16}}
  BARS:
    index: 15
    records: Bars
    threshold: 30000
    send: {default: near, self: never}
    extra: {nel: {mirror: Bars, short: BRS, type: uint32}}
  TARGET_LIST:
    index: 16
    list: {length_bits: 8, item_bits: 8, max: 32}
    register: 32
    slots: [TARGET_LIST_0, TARGET_LIST_1, TARGET_LIST_2, TARGET_LIST_3]
    threshold: 141421
    send: always
    extra: {nel: {mirror: TargetList, short: TLS, type: sint32}}
  GUILD_SYMBOL:
    index: 20
    bits: 60
    text: TARGET_GUILD_SYMBOL
    threshold: MAX_THRESHOLD
    send: {default: near, creature: never, forage_source: never}
    extra: {nel: {mirror: GuildSymbol, short: TGS, type: uint64}}
  GUILD_NAME_ID:
    index: 21
    bits: 32
    text: TARGET_GUILD_NAME_ID
    threshold: MAX_THRESHOLD
    send: {default: near, creature: never, forage_source: never}
    extra: {nel: {mirror: GuildNameId, short: TGN, type: uint32}}
  VISUAL_FX:
    index: 22
    records: VisualFx
    threshold: 30000
    send: {default: near, creature: never}
    extra: {nel: {mirror: VisualFX, short: VFX, type: sint16}}
  EVENT_FACTION_ID:
    index: 23
    bits: 32
    threshold: 60000
    send: {default: never, player: near, self: near}
    extra: {nel: {mirror: EventFactionId, short: EVF, type: uint32}}
  PVP_MODE:
    index: 24
    records: PvpMode
    threshold: 60000
    send: {default: never, player: near, self: near}
    extra: {nel: {mirror: PvpMode, short: PVPM, type: uint16}}
  PVP_CLAN:
    index: 25
    bits: 32
    threshold: 60000
    send: {default: never, player: near, self: near}
    extra: {nel: {mirror: PvpClan, short: PVPC, type: uint32}}
  OWNER_PEOPLE:
    index: 26
    bits: 3
    threshold: 60000
    send: {default: never, creature: near}
    extra: {nel: {mirror: OwnerPeople, short: OWP, type: uint8}}
  OUTPOST_INFOS:
    index: 27
    records: OutpostInfos
    threshold: 60000
    send: {default: near, creature: never, forage_source: never}
    extra: {nel: {mirror: OutpostInfos, short: OTP, type: uint16}}

tree:
  - POSITION
  - - ORIENTATION
    - - - [SHEET, [BEHAVIOUR, OWNER_PEOPLE]]
        - [[NAME_STRING_ID, CONTEXTUAL], [TARGET_LIST, TARGET_ID]]
      - - [[MODE, VPA], [BARS, VISUAL_FX]]
        - - [VPB, [VPC, [EVENT_FACTION_ID, [PVP_MODE, PVP_CLAN]]]]
          - [[ENTITY_MOUNTED_ID, RIDER_ENTITY_ID], [OUTPOST_INFOS, [GUILD_SYMBOL, GUILD_NAME_ID]]]
