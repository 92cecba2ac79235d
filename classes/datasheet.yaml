name: datasheet
description: The datasheet of an electronic component or of a family of them.
pages: 5
signs:
  - absolute maximum
  - maximum ratings
  - limiting values
  - electrical characteristics
  - electrical specifications
  - thermal characteristics
  - optical characteristics
  - unless otherwise
  - storage temperature
  - operating temperature
  - junction temperature
  - power dissipation
  - thermal resistance
  - forward voltage
  - reverse voltage
  - supply voltage
  - rated voltage
  - collector-emitter
  - drain-source
  - zener
  - mechanical data
  - ordering information
  - pin configuration
  - block diagram
  - test conditions
  - data sheet
  - part number
  - features
  - RoHS
  - JEDEC
  - surface mount
  - semiconductor
  - without notice
  - symbol
  - Tstg
  - general description
  - functional description
  - pin description
  - pin assignment
  - pinout
  - power supply
  - temperature range
  - operating voltage
  - input voltage
  - output current
  - recommended operating
  - package type
  - package outline
  - plastic package
  - TTL compatible
  - CMOS
  - integrated circuit
  - rectifier
  - transistor

labels:
  manufacturer:
    description: The maker, also where only a logo or a web address shows it.
    type: maker
    entity: Organization
    aliases: [copyright, manufacturer, supplier, all rights reserved, reserves the right, www]
    unlike: [distributed by, downloaded from, replacement for, formerly, trademark of, compatible with, a subsidiary of]

  model:
    description: The part numbers in the title. Of "X thru Y", both ends.
    type: part-number
    cardinality: many
    entity: Part
    aliases: [thru, through, series, type no, part number, P/N]
    unlike:
      [
        complement,
        complementary,
        marking,
        replaces,
        equivalent,
        document,
        revision,
        rev,
        file,
        spice model,
        ordering,
        also available,
      ]

  type:
    description: The headline description, such as "Fast Switching Diode".
    type: headline
    # For a headline these are the nouns that it can be about.
    aliases:
      [
        diode,
        rectifier,
        transistor,
        MOSFET,
        FET,
        JFET,
        IGBT,
        HEXFET,
        thyristor,
        triac,
        diac,
        SCR,
        zener,
        suppressor,
        TVS,
        regulator,
        amplifier,
        comparator,
        converter,
        reference,
        LED,
        lamp,
        emitter,
        display,
        photocoupler,
        optocoupler,
        sensor,
        switch,
        driver,
        controller,
        processor,
        memory,
        DRAM,
        SDRAM,
        SRAM,
        EEPROM,
        timer,
        oscillator,
        transceiver,
        receiver,
        gate,
        inverter,
        register,
        counter,
        multiplexer,
        buffer,
        array,
        bridge,
        capacitor,
        resistor,
        inductor,
        varistor,
        fuse,
        relay,
        module,
        device,
        circuit,
        protection,
        darlington,
      ]
    unlike: [features, applications, ratings, characteristics, mechanical data]

  case:
    description: Each package, under one of its printed names.
    type: package
    cardinality: many
    entity: Package
    aliases: [case, package, outline, JEDEC, JEITA, EIAJ, mechanical data, dimensions, Gehäuse]
    unlike: [also available, alternative, marking, replaces, compatible with, smaller than, complement]

  voltage:
    description: The headline voltage rating (zener, repetitive peak reverse, VCEO, VDS, stand-off or supply), for each part of a family.
    type: quantity
    unit: V
    aliases:
      [
        repetitive peak reverse voltage,
        peak repetitive reverse voltage,
        recurrent peak reverse voltage,
        repetitive reverse voltage,
        peak reverse voltage,
        peak inverse voltage,
        reverse voltage,
        VRRM,
        VRM,
        PIV,
        PRV,
        VR,
        periodische Spitzensperrspannung,
        repetitive peak off-state voltage,
        VDRM,
        zener voltage,
        nominal zener voltage,
        regulator voltage,
        working voltage,
        voltage range,
        VZ,
        collector-emitter voltage,
        collector to emitter voltage,
        collector-emitter breakdown voltage,
        VCEO,
        BVCEO,
        V(BR)CEO,
        VCE0,
        drain-source voltage,
        drain to source voltage,
        VDS,
        VDSS,
        stand-off voltage,
        reverse stand-off voltage,
        VRWM,
        VWM,
        supply voltage,
        input voltage,
        VCC,
        VDD,
        VIN,
        rated voltage,
      ]
    unlike:
      [
        non-repetitive peak reverse voltage,
        RMS voltage,
        RMS reverse voltage,
        VRMS,
        VRSM,
        DC blocking voltage,
        collector-base voltage,
        collector-base breakdown voltage,
        emitter-base breakdown voltage,
        reverse breakdown voltage,
        emitter-base voltage,
        base-emitter,
        VCBO,
        VEBO,
        collector-emitter saturation voltage,
        collector-emitter voltage VCES,
        collector-emitter voltage VCER,
        collector-emitter voltage VCEV,
        collector-emitter voltage VCEX,
        collector-emitter breakdown voltage V(BR)CES,
        gate-source voltage,
        threshold voltage,
        clamping voltage,
        output voltage,
        dropout voltage,
        isolation voltage,
        reverse current,
        leakage current,
        test voltage,
        ESD,
      ]

  current:
    description: The headline current rating (average forward, collector, drain or output), for each part of a family.
    type: quantity
    unit: A
    aliases:
      [
        average forward current,
        average rectified forward current,
        average forward rectified current,
        average rectified output current,
        average rectified current,
        continuous forward current,
        forward continuous current,
        forward current,
        IF(AV),
        I(AV),
        IFAV,
        IO,
        IF,
        collector current,
        continuous collector current,
        IC,
        drain current,
        continuous drain current,
        ID,
        output current,
        IOUT,
        on-state current,
        IT(RMS),
        Dauergrenzstrom,
      ]
    unlike:
      [
        peak forward surge current,
        surge current,
        peak forward current,
        repetitive peak forward current,
        IFSM,
        IFRM,
        peak collector current,
        collector current peak,
        collector current pulse,
        ICM,
        pulsed drain current,
        drain current pulsed,
        IDM,
        peak pulse current,
        base current,
        reverse current,
        leakage current,
        cut-off current,
        collector cut-off current,
        zero gate voltage drain current,
        test current,
        zener current,
        regulator current,
        avalanche current,
        quiescent current,
        supply current,
        source current,
      ]

  forward_voltage:
    description: Each maximum forward voltage.
    type: quantity
    cardinality: many
    unit: V
    aliases: [forward voltage, forward voltage drop, instantaneous forward voltage, VF, VFM, Durchlassspannung]
    unlike:
      [
        peak forward voltage,
        forward recovery voltage,
        temperature coefficient,
        dropout voltage,
        saturation voltage,
        output voltage,
        threshold voltage,
        base-emitter voltage,
      ]

  power_dissipation:
    description: Each power rating, peak pulse power included.
    type: quantity
    cardinality: many
    unit: W
    aliases:
      [
        power dissipation,
        device dissipation,
        total dissipation,
        collector dissipation,
        dissipation,
        peak pulse power,
        peak power,
        steady state power,
        total power,
        power rating,
        P,
        PD,
        PT,
        Ptot,
        PC,
        PPK,
        PPPM,
        PPP,
        Verlustleistung,
      ]
    unlike: [derate, derating, radiant flux, output power, power gain]

  thermal_resistance:
    description: Each thermal resistance.
    type: quantity
    cardinality: many
    unit: K/W
    aliases:
      [
        thermal resistance,
        junction to ambient,
        junction to case,
        junction to lead,
        RθJA,
        R0JA,
        RqJA,
        RθJC,
        RθJL,
        RthJA,
        RthJC,
        θJA,
        θJC,
        Rth,
        Wärmewiderstand,
      ]
    unlike: [derate, derating]

  weight:
    description: The weight of one part, in metric units.
    type: quantity
    cardinality: many
    unit: g
    aliases: [weight, mass, Gewicht]
    unlike: [tension, pull, gross weight, acceleration, shock]

  storage_temperature:
    description: The range of storage temperatures.
    type: quantity
    unit: °C
    aliases:
      [
        storage temperature,
        storage junction temperature,
        storage and operating temperature,
        storage,
        Tstg,
        Lagerungstemperatur,
      ]
    unlike:
      [
        operating temperature,
        junction temperature,
        ambient temperature,
        lead temperature,
        soldering,
        Topr,
        storage time,
      ]

  cited_patent:
    description: The patents whose numbers are printed on the sheet.
    type: patent-number
    cardinality: many
    entity: Patent
    aliases: [patent, patents, Pat. No., covered by, protected by]
    unlike: [document number, order number, file]
