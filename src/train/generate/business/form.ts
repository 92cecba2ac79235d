import { repeated, variant } from '../wording.js';
import { references } from './bill.js';
import { ARRANGEMENTS, type FormBuilder } from './form-builder.js';
import { setAddressee, setLetterhead } from './parties.js';
import { FORM_TITLES, ISSUER, RECIPIENT, REMARKS, type Role, ROLES } from './roles.js';

const TYPES = ['address', 'date', 'identifier', 'money', 'name', 'text'] as const;
/** Real captions share words, such as "Date of birth" and "Date of issue". */
const QUALIFIED: Record<Role['type'], string> = {
  address: '@ address | Address of @ | Place of @',
  date: '@ date | Date of @ | @ on',
  identifier: '@ no. | @ number | @ ID',
  money: '@ amount | Total @ | @ fee',
  name: '@ name | Name of @ | @ by',
  text: '@ type | Kind of @ | @ details',
};

/** A field that no real document has, so that only its caption can lead to it. */
export function inventedRole({ random, style }: FormBuilder): Role {
  const type = random.pick(TYPES);
  const word = style.words(1, 1);
  const captions = [word, ...QUALIFIED[type].replaceAll('@', word).split(' | '), style.words(1, 2)];
  const entity = type === 'name' ? random.pick(['Person', 'Organization', undefined] as const) : undefined;
  return {
    type,
    entity,
    names: captions.map((caption) => caption.toLowerCase().replace(/\W+/g, '_')).join(' | '),
    captions: captions.join(' | '),
  };
}

/** A filled-in form or a certificate: sections of captions and values, in one column or two. */
export function setForm(form: FormBuilder): void {
  const { random, style, whole, halves, step, size } = form;
  let y = random.chance(0.5) ? setLetterhead(form, ISSUER, whole, 40, random.pick(['left', 'centre'])) + step : 40;
  y = form.lines([variant(random, FORM_TITLES)], whole, y, { size: size * 1.6, bold: true }) + step;
  const arrangement = random.pick(ARRANGEMENTS);
  for (let sections = random.integer(2, 3); sections > 0 && y < 640; sections--) {
    if (random.chance(0.5))
      y = form.lines([random.chance(0.7) ? style.words(1, 3) : variant(random, REMARKS)], whole, y, { bold: true });
    const ends = (random.chance(0.4) ? halves : [whole]).map((column) => {
      const roles = repeated(random.integer(1, 4), () => inventedRole(form));
      const entries = roles.map((role) =>
        form.state(role, random.chance(0.08) ? { lines: [''], truth: '' } : style.any(role.type)),
      );
      return form.fields(entries, arrangement, column, y);
    });
    y = Math.max(...ends) + step * random.between(0.3, 2);
  }
}

/** A letter, some of whose values stand in its sentences. */
export function setLetter(form: FormBuilder): void {
  const { random, style, whole, halves, step, size } = form;
  let y = setLetterhead(form, ISSUER, whole, 40, random.pick(['left', 'centre', 'right'])) + 2 * step;
  const addressed = setAddressee(form, RECIPIENT, halves[0], y);
  y = Math.max(addressed, form.fields(references(form), 'inline', halves[1], y)) + step;
  y = form.fields([form.state(ROLES.subject, style.any('text'))], 'inline', whole, y) + step;
  const sentences = repeated(random.integer(3, 6), () => {
    const role = inventedRole(form);
    if (role.type === 'text' || role.type === 'address') return `${style.words(5, 12)}.`;
    const { caption, lines } = form.state(role, style.any(role.type));
    return `${style.words(1, 4)} the ${caption!.toLowerCase()} ${variant(random, 'is | of | ')} ${lines[0]} ${style.words(1, 4).toLowerCase()}.`;
  });
  y = form.setter.paragraph(sentences.join(' '), whole.x, y, whole.width, { size, leading: step / size }).next;
  form.lines(['Yours faithfully,', '', ...style.person().lines], whole, y + step);
}
