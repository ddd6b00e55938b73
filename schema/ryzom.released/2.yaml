# Written by `layoutc release`. Saved values depend on it: do not edit.
layoutc: 1
prefix: ry_
version: 2
dropped: {2: [SAltLookProp, SAltLookProp2]}
extra: {nel: {indices: {below: 32, in: AddNewEntity in the client's network_connection.h}}}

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
    extra:
      nel:
        literals:
          in:
            - client/src/character_cl.cpp
            - client/src/commands.cpp
            - server/src/entities_game_service/entity_manager/entity_base.h
            - server/src/entities_game_service/player_manager/character.cpp
          is: "0x26014ff7bf2bb661"
    stored: false
    fields:
      - {name: HitPoints, bits: 11}
      - {name: Stamina, bits: 7}
      - {name: Sap, bits: 7}
      - {name: Focus, bits: 7}
  Contextual:
    doc: What a player can do with an entity.
    extra: {nel: {fixed: {in: CProperties in properties.h, is: "0xd7e48675967c547d"}}}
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
  ForageBars:
    doc: How BARS is read for a forage source.
    extra:
      nel:
        literals:
          in: [client/src/forage_source_cl.cpp, server/src/entities_game_service/harvest_source.cpp]
          is: "0x1d90dce42b95a210"
    stored: false
    fields:
      - {name: TimeLeft, bits: 7}
      - {name: Quantity, bits: 7}
      - {name: D, bits: 7}
      - {name: E, bits: 7}
      - {name: Extracting, type: bool}
  ForageOrientation:
    doc: "How ORIENTATION is read for a forage source, whose mirror holds it as the value of a float."
    extra:
      nel: {fixed: {in: harvest_source.cpp and forage_source_cl.cpp, is: "0x0e5f61ececb206a3"}}
    stored: false
    fields:
      - {name: KamiAnger, bits: 7}
      - {name: ExtraTime, bits: 7}
      - {name: BonusExtraTime, bits: 7}
  ForageVisualFx:
    doc: How VISUAL_FX is read for a forage source.
    extra:
      nel:
        literals:
          in: [client/src/forage_source_cl.cpp, server/src/entities_game_service/harvest_source.cpp]
          is: "0x9227061669914117"
    stored: false
    fields:
      - {name: Effect, bits: 10}
      - {name: ExplosionSwitch, type: bool}
  Mode:
    doc: "An entity's mode, with a time and a place."
    extra: {nel: {fixed: {in: fillMODE in distance_prioritizer.cpp, is: "0x3acf0ab8c8c12bde"}}}
    stored: false
    fields:
      - {name: Mode, bits: 8}
      - {name: TickDelta, bits: 4}
      - {name: X, bits: 16}
      - {name: Y, bits: 16}
  Orientation:
    doc: Which way an entity faces.
    extra:
      nel:
        fixed: {in: the code for ORIENTATION in distance_prioritizer.cpp, is: "0x4ec6cd82ffd20a37"}
    stored: false
    fields:
      - {name: Theta, type: float32}
  OutpostInfos:
    doc: "An outpost, and the side that a character takes there."
    extra:
      nel:
        literals:
          in:
            - client/src/character_cl.cpp
            - server/src/entities_game_service/entity_manager/entity_base.cpp
          is: "0x437b89e3eb395e05"
    stored: false
    fields:
      - {name: OutpostId, bits: 15}
      - {name: Side, bits: 1}
  Position:
    doc: Where an entity is.
    extra: {nel: {fixed: {in: action_position.cpp, is: "0x6524339d2da72a93"}}}
    stored: false
    fields:
      - {name: Relative, type: bool}
      - {name: Interior, type: bool}
      - {name: Z, bits: 14}
      - {name: Y, bits: 16}
      - {name: X, bits: 16}
  PvpMode:
    doc: "The kinds of combat between players that a character is open to, or safe from."
    extra: {nel: {fixed: {in: TPVPMode in pvp_mode.h, is: "0x7dbf78355cd91324"}}}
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
    stored: false
    fields:
      - {name: ColorTop, type: Color}
      - {name: ColorBot, type: Color}
      - {name: WeaponRightHand, type: WeaponRightHand}
      - {name: WeaponLeftHand, type: WeaponLeftHand}
      - {name: Hat, bits: 1}
      - {name: Seed, bits: 18}
      - {name: ColorHair, type: Color}
      - {name: RTrail, type: RTrail}
      - {name: LTrail, type: LTrail, with: RTrail}
      - {name: ColorGlove, type: Color}
      - {name: ColorBoot, type: Color}
      - {name: ColorArm, type: Color}
  SAltLookProp2:
    doc: How VPB is read for such an NPC.
    extra: {nel: {raw: Summary, sub_data: PropertySubData}}
    bits: 64
    stored: false
    fields:
      - {name: Scale, bits: 8}
  SPropVisualA:
    doc: "A character's sex, main armour and weapons."
    extra: {nel: {raw: PropertyA, saved_from: _VisualPropertyA, sub_data: PropertySubData}}
    bits: 64
    fields:
      - {name: Sex, bits: 1, pin: true, extra: {nel: {saved: false}}}
      - {name: JacketModel, capacity: 256, used: 93, extra: {nel: {saved: false}}}
      - {name: JacketColor, type: Color, with: JacketModel, extra: {nel: {saved: false}}}
      - {name: TrouserModel, capacity: 256, used: 104, extra: {nel: {saved: false}}}
      - {name: TrouserColor, type: Color, with: TrouserModel, extra: {nel: {saved: false}}}
      - {name: WeaponRightHand, type: WeaponRightHand, extra: {nel: {saved: false}}}
      - {name: WeaponLeftHand, type: WeaponLeftHand, extra: {nel: {saved: false}}}
      - {name: ArmModel, capacity: 256, used: 94, extra: {nel: {saved: false}}}
      - {name: ArmColor, type: Color, with: ArmModel, extra: {nel: {saved: false}}}
      - {name: HatModel, capacity: 512, used: 192, extra: {nel: {saved: HairType}}}
      - {name: HatColor, type: Color, with: HatModel, extra: {nel: {saved: HairColor}}}
  SPropVisualB:
    doc: "A character's gloves, boots and weapon trails."
    extra: {nel: {raw: PropertyB, saved_from: _VisualPropertyB, sub_data: PropertySubData}}
    bits: 64
    fields:
      - {name: Name, bits: 16, extra: {nel: {saved: NameStringId}}}
      - {name: HandsModel, capacity: 512, used: 90, extra: {nel: {saved: false}}}
      - {name: HandsColor, type: Color, with: HandsModel, extra: {nel: {saved: false}}}
      - {name: FeetModel, capacity: 512, used: 94, extra: {nel: {saved: false}}}
      - {name: FeetColor, type: Color, with: FeetModel, extra: {nel: {saved: false}}}
      - {name: RTrail, type: RTrail, extra: {nel: {saved: false}}}
      - {name: LTrail, type: LTrail, with: RTrail, extra: {nel: {saved: false}}}
  SPropVisualC:
    doc: "A character's face and build, which show only from close by."
    extra: {nel: {raw: PropertyC, saved_from: _VisualPropertyC, sub_data: PropertySubData}}
    bits: 64
    fields:
      - {name: MorphTarget1, bits: 3, extra: {nel: {saved: MorphTarget1}}}
      - {name: MorphTarget2, bits: 3, extra: {nel: {saved: MorphTarget2}}}
      - {name: MorphTarget3, bits: 3, extra: {nel: {saved: MorphTarget3}}}
      - {name: MorphTarget4, bits: 3, extra: {nel: {saved: MorphTarget4}}}
      - {name: MorphTarget5, bits: 3, extra: {nel: {saved: MorphTarget5}}}
      - {name: MorphTarget6, bits: 3, extra: {nel: {saved: MorphTarget6}}}
      - {name: MorphTarget7, bits: 3, extra: {nel: {saved: MorphTarget7}}}
      - {name: MorphTarget8, bits: 3, extra: {nel: {saved: MorphTarget8}}}
      - {name: EyesColor, bits: 3, extra: {nel: {saved: EyesColor}}}
      - {name: Tattoo, capacity: 128, used: 64, extra: {nel: {saved: Tattoo}}}
      - {name: CharacterHeight, bits: 4, extra: {nel: {saved: GabaritHeight}}}
      - {name: TorsoWidth, bits: 4, extra: {nel: {saved: GabaritTorsoWidth}}}
      - {name: ArmsWidth, bits: 4, extra: {nel: {saved: GabaritArmsWidth}}}
      - {name: LegsWidth, bits: 4, extra: {nel: {saved: GabaritLegsWidth}}}
      - {name: BreastSize, bits: 4, extra: {nel: {saved: GabaritBreastSize}}}
  Sheet:
    doc: The data sheet that describes an entity.
    extra: {nel: {fixed: {in: fillSHEET in distance_prioritizer.cpp, is: "0xe732f030e72fbdaa"}}}
    stored: false
    fields:
      - {name: SheetId, bits: 32}
      - {name: EntityRow, bits: 20}
  VisualFx:
    doc: The effects drawn around an entity.
    extra: {nel: {literals: {in: [common/src/game_share/visual_fx.h], is: "0x63b368047bc857ba"}}}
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
      - name: POSX
        extra:
          nel:
            fixed: {type: {in: TCoord and the positions in entity_container.h, is: sint32}}
            mirror: X
            notify: true
            type: sint32
      - name: POSY
        text: Y
        extra:
          nel:
            fixed: {type: {in: TCoord and the positions in entity_container.h, is: sint32}}
            mirror: Y
            notify: true
            short: POY
            type: sint32
      - name: POSZ
        text: Z
        extra:
          nel:
            fixed: {type: {in: TCoord and the positions in entity_container.h, is: sint32}}
            mirror: Z
            short: POZ
            type: sint32
    continuous: true
    text: POS
    threshold: MAX_THRESHOLD
    send: {default: always, self: never}
    extra:
      nel:
        fixed:
          bits: {in: action_position.cpp, is: 48}
          index: {in: buildTree in distance_prioritizer.h, is: 0}
          send:
            - in: arbitrateAllDiscreetProperties in distance_prioritizer.cpp
              is: never
              kinds: [self]
            - in: positionHasChangedEnough in distance_prioritizer.cpp
              is_not: near
              kinds: [player, npc, creature, forage_source]
        per_slot: true
        short: POS
  ORIENTATION:
    index: 3
    records: [Orientation, ForageOrientation]
    continuous: true
    text: THETA
    threshold: 50000
    send: {default: near, self: never}
    extra:
      nel:
        fixed:
          bits: {in: the code for ORIENTATION in distance_prioritizer.cpp, is: 32}
          index: {in: buildTree in distance_prioritizer.h, is: 3}
          send:
            - in: arbitrateAllDiscreetProperties in distance_prioritizer.cpp
              is: never
              kinds: [self]
            - in: orientationHasChangedEnough in distance_prioritizer.cpp
              is_not: always
              kinds: [player, npc, creature, forage_source]
          type: {in: the code for ORIENTATION in distance_prioritizer.cpp, is: float}
        mirror: Theta
        short: THE
        type: float
  SHEET:
    index: 4
    records: Sheet
    trailer: {name: alias, bits: 32}
    threshold: MAX_THRESHOLD
    send: always
    extra:
      nel:
        fill: SHEET
        fixed:
          trailer:
            in: fillSHEET in distance_prioritizer.cpp and the client's network_connection.cpp
            is: 32
        in_client_switch: false
        mirror: Sheet
        mirror_bits: 32
        short: SHT
        type: uint32
  BEHAVIOUR:
    index: 5
    bits: 48
    threshold: 60000
    send: {default: near, forage_source: never}
    doc: "For a cast or a ranged attack, the server's own code applies TARGET_LIST's threshold."
    extra:
      nel:
        fixed:
          bits: {at_least: 48, in: CBehaviour in mode_and_behaviour.h}
          send:
            - in: arbitrateDiscreetBehaviourProperty in distance_prioritizer.cpp
              is: near
              kinds: [player, self, npc, creature]
        mirror: Behaviour
        short: BHV
        type: uint64
  NAME_STRING_ID:
    index: 6
    bits: 32
    text: NAME
    threshold: 100000
    send: near
    doc: "The server's own code ignores the threshold for a target, unless that is a forage source."
    extra:
      nel:
        fixed:
          bits: {in: updateVisualPropertyName in character_cl.cpp and forage_source_cl.cpp, is: 32}
          index:
            in: P6 in the client's interfaces_v3/player.xml and interfaces_v3/interaction.xml
            is: 6
          send:
            - in: the special case for a target in distance_prioritizer.cpp
              is_not: never
              kinds: [player, self, npc, creature]
        mirror: NameIndex
        short: NME
        type: uint32
  TARGET_ID:
    index: 7
    bits: 8
    threshold: 60000
    send: {default: near, self: always}
    extra:
      nel:
        fill: RowProperty
        fixed:
          bits: {in: TCLEntityId in entity_types.h, is: 8}
          threshold: {in: THRESHOLD_TARGET_ID_CLIENT_M in entity_types.h, is: 60000}
          type: {in: fillRowProperty in distance_prioritizer.cpp, is: TDataSetRow}
        mirror: Target
        short: TGT
        type: TDataSetRow
  MODE:
    index: 8
    records: Mode
    threshold: MAX_THRESHOLD
    send: {default: always, forage_source: never}
    extra:
      nel:
        fill: MODE
        fixed: {index: {in: P8 in the client's interfaces_v3/player.xml and map.xml, is: 8}}
        mirror: Mode
        short: MOD
        type: uint64
  VPA:
    index: 9
    bits: 64
    records: [SPropVisualA, SAltLookProp]
    threshold: MAX_THRESHOLD
    send: {default: near, creature: never, forage_source: never}
    extra:
      nel:
        fill: VisualPropertyABC
        fixed: {index: {in: fillVisualPropertyABC in distance_prioritizer.cpp, is: 9}}
        mirror: VisualPropertyA
        short: VPA
        type: uint64
  VPB:
    index: 10
    bits: 47
    records: [SPropVisualB, SAltLookProp2]
    threshold: MAX_THRESHOLD
    send: {default: near, forage_source: never}
    extra:
      nel:
        fill: VisualPropertyABC
        fixed: {index: {in: fillVisualPropertyABC in distance_prioritizer.cpp, is: 10}}
        mirror: VisualPropertyB
        short: VPB
        type: uint64
  VPC:
    index: 11
    bits: 58
    records: SPropVisualC
    threshold: 10000
    send: {default: near, creature: never, forage_source: never}
    doc: The protocol carries four bits more than the record uses.
    extra:
      nel:
        fill: VisualPropertyABC
        fixed: {index: {in: fillVisualPropertyABC in distance_prioritizer.cpp, is: 11}}
        mirror: VisualPropertyC
        short: VPC
        type: uint64
  ENTITY_MOUNTED_ID:
    index: 12
    bits: 8
    text: ENTITY_MOUNTED
    threshold: MAX_THRESHOLD
    send: {default: always, creature: never, forage_source: never}
    extra:
      nel:
        fill: RowProperty
        fixed:
          bits: {in: TCLEntityId in entity_types.h, is: 8}
          type: {in: fillRowProperty in distance_prioritizer.cpp, is: TDataSetRow}
        mirror: EntityMounted
        short: MNT
        type: TDataSetRow
  RIDER_ENTITY_ID:
    index: 13
    bits: 8
    text: RIDER_ENTITY
    threshold: MAX_THRESHOLD
    send: {default: always, npc: never, forage_source: never}
    extra:
      nel:
        fill: RowProperty
        fixed:
          bits: {in: TCLEntityId in entity_types.h, is: 8}
          type: {in: fillRowProperty in distance_prioritizer.cpp, is: TDataSetRow}
        mirror: RiderEntity
        short: RDR
        type: TDataSetRow
  CONTEXTUAL:
    index: 14
    bits: 16
    records: Contextual
    threshold: 100000
    send: {default: near, npc: MAX_THRESHOLD}
    extra: {nel: {mirror: ContextualProperty, short: CTX, type: uint16}}
  BARS:
    index: 15
    records: [Bars, ForageBars]
    threshold: 30000
    send: {default: near, self: never}
    extra:
      nel:
        fixed: {threshold: {in: THRESHOLD_BARS_CLIENT_M in entity_types.h, is: 30000}}
        mirror: Bars
        short: BRS
        type: uint32
  TARGET_LIST:
    index: 16
    list: {length_bits: 8, item_bits: 8, max: 32}
    register: 32
    slots: [TARGET_LIST_0, TARGET_LIST_1, TARGET_LIST_2, TARGET_LIST_3]
    threshold: 141421
    send: always
    extra:
      nel:
        fill: TARGET_LIST
        fixed:
          list:
            in: fillTARGET_LIST in distance_prioritizer.cpp
            item_bits: 8
            length_bits: 8
            max: 32
          type: {in: fillTARGET_LIST in distance_prioritizer.cpp, is: sint32}
        mirror: TargetList
        short: TLS
        type: sint32
  GUILD_SYMBOL:
    index: 20
    bits: 60
    text: TARGET_GUILD_SYMBOL
    threshold: MAX_THRESHOLD
    send: {default: near, creature: never, forage_source: never}
    extra:
      nel:
        fixed: {bits: {at_least: 59, in: iconMake in the client's guild_manager.h}}
        mirror: GuildSymbol
        short: TGS
        type: uint64
  GUILD_NAME_ID:
    index: 21
    bits: 32
    text: TARGET_GUILD_NAME_ID
    threshold: MAX_THRESHOLD
    send: {default: near, creature: never, forage_source: never}
    extra:
      nel:
        fixed: {bits: {in: updateVisualPropertyGuildNameID in character_cl.cpp, is: 32}}
        mirror: GuildNameId
        short: TGN
        type: uint32
  VISUAL_FX:
    index: 22
    records: [VisualFx, ForageVisualFx]
    threshold: 30000
    send: {default: near, creature: never}
    extra: {nel: {mirror: VisualFX, short: VFX, type: sint16}}
  EVENT_FACTION_ID:
    index: 23
    bits: 32
    threshold: 60000
    send: {default: never, player: near, self: near}
    extra:
      nel:
        fixed: {bits: {in: updateVisualPropertyEventFactionID in character_cl.cpp, is: 32}}
        in_egs: false
        mirror: EventFactionId
        short: EVF
        type: uint32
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
    extra:
      nel:
        fixed: {bits: {in: updateVisualPropertyPvpClan in character_cl.cpp, is: 32}}
        mirror: PvpClan
        short: PVPC
        type: uint32
  OWNER_PEOPLE:
    index: 26
    bits: 3
    threshold: 60000
    send: {default: never, creature: near}
    extra:
      nel:
        fixed: {bits: {at_least: 3, in: TMountPeople in mount_people.h}}
        mirror: OwnerPeople
        short: OWP
        type: uint8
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
