# yaml-language-server: $schema=layoutc.schema.json
#
# Ghost Recon Online: a character's appearance, derived from its inventory. The tables and chains
# are those of the community server zeroKilo/GROBackendWV.
layoutc: 1
prefix: gro_

constants:
  CAMO_TABLE_KEY: {value: 0xE7701F70, doc: The game's data table that camo points into.}
  SKIN_TABLE_KEY: {value: 0xE7701F71, doc: The game's data table of skins.}
  HEAD_TABLE_KEY: {value: 0xE7701F72, doc: The game's data table of heads.}
  BODY_TABLE_KEY: {value: 0xE7701F75, doc: The game's data table of bodies.}
  POWER_TABLE_KEY: {value: 0xE7701F76, doc: The game's data table of powers.}

  LOADOUT_BAG: {value: 4, doc: The type of the bag that holds what a character wears.}
  ARMOR_SLOT: 7
  HELMET_SLOT: 8
  POWER_SLOT: 9
  CAMO_MODIFIER_TYPE: 12
  CAMO_PROPERTY_TYPE: 5

records:
  CharacterVisual:
    doc: How a character looks to other players.
    fields:
      - {name: class, enum: [Assault, Recon, Specialist]}
      - {name: helmet, bits: 32, doc: An asset key.}
      - {name: head, range: [0, 6]}
      - {name: power, range: [0, 6]}
      - {name: camo, range: [0, 0x20]}
      - {name: skinTone, range: [0, 0x20]}

# Each key starts with the columns that the steps below match on, so every step is a binary search.
tables:
  character:
    key: [persona_id, class_id]
    columns:
      - {name: persona_id, bits: 32}
      - {name: class_id, bits: 32}
      - {name: face_id, bits: 8}
      - {name: skin_tone_id, bits: 8}
  face_skin_tone:
    key: [id]
    columns:
      - {name: id, bits: 32}
      - {name: object_key, bits: 32}
  inventory_bag:
    key: [persona_id, bag_type]
    columns:
      - {name: bag_id, bits: 32}
      - {name: persona_id, bits: 32}
      - {name: bag_type, bits: 32}
  inventory_bag_slot:
    key: [bag_id, slot_id]
    columns:
      - {name: bag_id, bits: 32}
      - {name: slot_id, bits: 32}
      - {name: inventory_id, bits: 32}
  user_item:
    key: [persona_id, inventory_id]
    columns:
      - {name: persona_id, bits: 32}
      - {name: inventory_id, bits: 32}
      - {name: item_id, bits: 32}
  armor_item:
    key: [id]
    columns:
      - {name: id, bits: 32}
      - {name: asset_key, bits: 32}
  ability:
    key: [class_id]
    columns:
      - {name: id, bits: 32}
      - {name: class_id, bits: 8}
      - {name: ability_type, bits: 8}
  armor_tier:
    key: [id]
    columns:
      - {name: id, bits: 32}
      - {name: modifier_list_id, bits: 32}
  skill_modifier_list:
    doc: A list has many rows, and the camo modifier may be any of them.
    key: [list_id]
    columns:
      - {name: list_id, bits: 32}
      - {name: modifier_id, bits: 32}
  skill_modifier:
    key: [id]
    columns:
      - {name: id, bits: 32}
      - {name: modifier_type, bits: 8}
      - {name: property_type, bits: 8}
      - {name: method_value, type: text, doc: An integer only for some types of modifier.}

lookups:
  CharacterVisual:
    inputs:
      - {name: persona_id, bits: 32}
      - {name: class_id, bits: 32}
    fields:
      class: $class_id
      helmet:
        - &loadout_bag
          {from: inventory_bag, where: {persona_id: $persona_id, bag_type: LOADOUT_BAG}, take: bag_id}
        - {from: inventory_bag_slot, where: {bag_id: $prev, slot_id: HELMET_SLOT}, take: inventory_id}
        - &owned_item
          {from: user_item, where: {persona_id: $persona_id, inventory_id: $prev}, take: item_id}
        - {from: armor_item, where: {id: $prev}, take: asset_key}
      head:
        - {from: character, where: {persona_id: $persona_id, class_id: $class_id}, take: face_id}
        - {from: face_skin_tone, where: {id: $prev}, take: object_key}
      # As the server documents it. For its 2025 database, put *owned_item before the last step,
      # and match that step on `id`.
      power:
        - *loadout_bag
        - {from: inventory_bag_slot, where: {bag_id: $prev, slot_id: POWER_SLOT}, take: inventory_id}
        - {from: ability, where: {class_id: $prev}, take: ability_type}
      camo:
        - *loadout_bag
        - {from: inventory_bag_slot, where: {bag_id: $prev, slot_id: ARMOR_SLOT}, take: inventory_id}
        - *owned_item
        - {from: armor_tier, where: {id: $prev}, take: modifier_list_id}
        - {from: skill_modifier_list, where: {list_id: $prev}, take: modifier_id}
        - from: skill_modifier
          where: {id: $prev, modifier_type: CAMO_MODIFIER_TYPE, property_type: CAMO_PROPERTY_TYPE}
          take: method_value
      skinTone:
        - {from: character, where: {persona_id: $persona_id, class_id: $class_id}, take: skin_tone_id}
        - {from: face_skin_tone, where: {id: $prev}, take: object_key}
