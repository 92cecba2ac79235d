/** Adobe's Symbol encoding (ISO 32000-1, annex D.5) from 0x20 and from 0xA0. Pieces of tall brackets are spaces. */
const LOWER_HALF = ' !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}~';
const UPPER_HALF = '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑           〉∫';

export function symbolCharacter(code: number): string {
  return (code < 0xa0 ? LOWER_HALF[code - 0x20] : UPPER_HALF[code - 0xa0]) ?? ' ';
}
