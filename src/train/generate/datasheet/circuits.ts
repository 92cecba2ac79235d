import { repeated } from '../wording.js';
import { circuitRatings } from './circuit-ratings.js';
import type { Device, DeviceGenerator } from './device-generator.js';

/** A category of integrated circuit: the slots of its headline, and what its features say. */
interface Family {
  category: string;
  /** @ is the rated current. */
  headline: string[];
  features: string;
}

/** As in real datasheets, the features mention devices of other categories: those built in, driven or served. */
const FAMILIES: Family[] = [
  {
    category: 'linear-regulator',
    headline: [
      '|@|@|3-Terminal|Low Noise|Adjustable|High PSRR',
      'Positive Voltage Regulator|Low Dropout Regulator|CMOS LDO|Linear Regulator|Negative Regulators|Low Drop Voltage Regulator',
      '||||with Enable|with Reset and Watchdog Timer|for Microcontrollers',
    ],
    features:
      'Low dropout voltage|Line regulation of 0.1%|Load regulation of 0.2%|High ripple rejection|Stable with ceramic capacitors|P-channel MOSFET pass transistor|Post regulator for switching DC/DC converters|Battery chargers|Internal voltage reference and error amplifier',
  },
  {
    category: 'switching-regulator',
    headline: [
      '|1.5 MHz|@, 28V|@|Synchronous|Micropower|High Efficiency',
      'Step-Down Converter|Buck Regulator|Step-Up DC/DC Converter|Boost Converter|Switching Regulator|Charge Pump Voltage Converter|Current Mode PWM Controller|Off-Line Switcher',
      '||||with Integrated MOSFET|with Schottky Diode|for LCD Bias',
    ],
    features:
      'Fixed switching frequency|Up to 95% efficiency|Internal soft start|No Schottky diode required|Integrated power MOSFET|100% duty cycle for low dropout|Small inductor and capacitors|Pre-regulator for linear regulators|Error amplifier, comparator and oscillator on chip|Battery chargers',
  },
  {
    category: 'power-management',
    headline: [
      '|Standalone|Precision|Dual|Step-Down|High Voltage',
      'Li-Ion Battery Charger|Charge Management Controller|Voltage Supervisor|Microprocessor Reset Circuit|Voltage Reference|Adjustable Shunt Regulator|White LED Driver|MOSFET Driver|Stepper Motor Driver|Load Switch|Darlington Transistor Array',
      '||||with Thermal Regulation|with Watchdog Timer|for Buck Converters',
    ],
    features:
      'Programmable charge current|Trickle charge and charge termination|Precise reset threshold|PWM dimming of the LED current|Drives up to six LEDs|No external MOSFET or blocking diode|Fixed switching frequency|Built-in dead time|Step-down topology with one inductor|LED status outputs',
  },
  {
    category: 'amplifier',
    headline: [
      '|Dual|Quad|Low Noise|Rail-to-Rail|JFET Input|Precision',
      'Operational Amplifier|Op Amps|Voltage Comparator|Instrumentation Amplifier|Audio Power Amplifier|Current Sense Amplifier',
      '||||with Shutdown|with Voltage Reference|for Sensor Interfaces',
    ],
    features:
      'Low input offset voltage|Low input bias current|High slew rate|Gain bandwidth of 1 MHz|High common-mode rejection|Low harmonic distortion|Photodiode and sensor front ends|ADC buffer|Output compatible with TTL|FET input stage',
  },
  {
    category: 'data-converter',
    headline: [
      '8-Bit|12-Bit|16-Bit, 4-Channel|Low Cost|Dual',
      'A/D Converter|Analog-to-Digital Converter|DAC|D/A Converter|Sampling ADC|Voltage-to-Frequency Converter|Digital Potentiometer',
      '|||with Serial Interface|with Voltage Reference|with Multiplexer|for Bridge Sensors',
    ],
    features:
      'Integral nonlinearity of 1 LSB|Fast settling time|Short conversion time|Low full-scale error|On-chip voltage reference|Output buffer amplifier|Easy interface to microprocessors|Input multiplexer and latches|Internal oscillator',
  },
  {
    category: 'logic',
    headline: [
      '|Quad|Hex|Octal|Dual|8-Bit|CMOS',
      '2-Input NAND Gate|2-Input OR Gate|Inverter|Schmitt Trigger|D-Type Flip-Flop|Transparent Latch|Shift Register|Binary Counter|Buffer/Line Driver|Bus Transceiver|Decoder/Demultiplexer|Level Translator|Full Adder',
      '|||with 3-State Outputs|with Clear|with Output Latches',
    ],
    features:
      'Short propagation delay|Fan-out of 10 TTL loads|See the function table|Logic diagram|High clock frequency|Input clamp diodes|Drives bus lines or memory address registers|N-channel and P-channel enhancement mode transistors|PNP inputs reduce loading|Pulse shapers and oscillators',
  },
  {
    category: 'interface',
    headline: [
      '|Quad|3.3V|Low Power|Half-Duplex|Single-Chip',
      'RS-485 Transceiver|RS-232 Line Driver/Receiver|Line Receiver|CAN Transceiver|USB to UART Bridge|I/O Expander|Ethernet PHY|Analog Switch|Digital Isolator|FSK Modem',
      '||||with ESD Protection|with Charge Pump|for Microcontrollers',
    ],
    features:
      'Data rate of 10 Mbps|Programmable baud rate|Driver output short-circuit protection|Receiver input hysteresis|Short propagation delay|TTL compatible|Charge pump needs four capacitors|Integrated voltage regulator, oscillator and EEPROM|Transmit buffer',
  },
  {
    category: 'memory',
    headline: [
      '|16K|256K x 8|CMOS|Two-Wire|4-Mbit',
      'Serial EEPROM|Static RAM|Flash Memory|SDRAM|EPROM|NOR Flash',
      '||||with Write Protect|with Unique ID',
    ],
    features:
      'Self-timed write cycle|Data retention of 100 years|High endurance|Fast access time|Page write buffer|Schmitt trigger inputs|TTL compatible|Address latches and decoder|Direct microprocessor interface',
  },
  {
    category: 'microcontroller',
    headline: [
      '8-Bit|32-Bit|Mixed Signal|Ultra-Low-Power|Wireless',
      'Microcontroller|MCU|Flash Microcontrollers|SoC|Microprocessor',
      '|||with Flash Memory|with ADC and Timers|with USB and CAN Controller',
    ],
    features:
      'RISC CPU|Rich instruction set|Flash memory, SRAM and EEPROM|Two timers and a watchdog timer|10-bit ADC and comparator|UART and other peripherals|Up to 32 GPIO|Interrupt controller|Internal oscillator, PLL and RTC|Temperature sensor|32 working registers',
  },
  {
    category: 'sensor',
    headline: [
      '|Digital|Low Voltage|3-Axis|Silicon NPN|Miniature',
      'Temperature Sensor|Accelerometer|Hall Effect Switch|Ambient Light Sensor|Pressure Sensor|Phototransistor|PIN Photodiode|IR Receiver Module|Image Sensor',
      '||||with Two-Wire Interface|with ADC|for Remote Control',
    ],
    features:
      'High sensitivity|Wide measurement range|Temperature accuracy of 1°C|Low dark current|Matched to infrared emitters|On-chip ADC and amplifier|Comparator mode|Configuration register|Direct interface to a microcontroller',
  },
  {
    category: 'timer',
    headline: [
      '|Precision|Dual|CMOS|Programmable',
      'Timer|Real-Time Clock|Clock Generator|Function Generator|Crystal Oscillator|Phase-Locked Loop',
      '||||with SRAM|with Alarm',
    ],
    features:
      'Astable or monostable operation|Good frequency stability|Low jitter|Calendar to 2099|Adjustable duty cycle|Set by one resistor and one capacitor|Two comparators and a flip-flop|TTL compatible output',
  },
  {
    category: 'other',
    headline: [
      '|Single Phase|Single-Chip|2.4 GHz',
      'Energy Metering IC|Echo Processor|RF Transceiver|LCD Driver|Double-Balanced Mixer',
    ],
    features:
      'Measures active power|Built-in ADC and oscillator|On-chip voltage reference|UART to the MCU|Low noise amplifier',
  },
];

export function circuit(gen: DeviceGenerator): Device {
  const { random } = gen;
  const { category, headline, features } = random.pick(FAMILIES);
  const amps = category.endsWith('regulator') ? gen.oneOf('150 mA|300 mA|500 mA|1 A|1.5 A|3 A|5 A') : undefined;
  const ratings = circuitRatings(gen, amps);
  const title = gen.words(...headline);
  const own = random.shuffled(features.split('|')).slice(0, random.integer(2, 6));
  const served = gen.oneOf(random.pick(FAMILIES).headline[1]!).toLowerCase();
  const uses = repeated(
    random.integer(0, 4),
    () => `${gen.oneOf('Suits any|Works with a|Needs no|Drives a')} ${served}`,
  );
  return {
    category,
    headline: title.replace('@', amps?.replace(' ', gen.oneOf(' ||-')) ?? ''),
    headlineCurrent: title.includes('@') ? amps : undefined,
    parts: gen.numbered(random.integer(1, 2)),
    packages: category === 'linear-regulator' && random.chance(0.5) ? 'SOT-223|TO-220|SOT-89' : undefined,
    ...ratings,
    features: [...ratings.features!, ...[...own, ...uses].map((text) => ({ text }))],
  };
}
