import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { FAMILY_RELATIONS, type FamilyLink } from '../../src/domain/family.js';
import { Families, familiesAround } from '../../src/link/families.js';

const PATENTS = [...'abcdefg'];
const DAYS = ['', '2001-01-01', '2002-02-02'];
/** What can be named, with the day that it gives itself: three applications, an unread publication and two read ones. */
const NAMED = { x: null, y: null, z: null, u: null, a: DAYS[1], b: '' };

const links = fc
  .uniqueArray(
    fc.record({
      type: fc.constantFrom(...FAMILY_RELATIONS),
      patent: fc.constantFrom(...PATENTS),
      named: fc.constantFrom(...Object.keys(NAMED)),
      confidence: fc.constantFrom(0.5, 0.9),
      filed: fc.constantFrom(...DAYS),
      doubtful: fc.boolean(),
    }),
    { selector: ({ type, patent, named }) => type + patent + named, maxLength: 14 },
  )
  .map((all): FamilyLink[] =>
    all.filter(({ patent, named }) => patent !== named).map((link) => ({ ...link, namedFiled: NAMED[link.named] })),
  );

test('a family is the same from each member, in any order, and whether it is listed or counted', () =>
  fc.assert(
    fc.asyncProperty(links, async (all) => {
      const whole = new Families(all);
      const keys = whole.representatives();
      const linksAt = async (ids, end) => all.filter((link) => ids.includes(link[end])).reverse();
      for (const patent of PATENTS) {
        const members = (await familiesAround([patent], linksAt)).membersOf(patent);
        expect(members).toEqual(whole.membersOf(patent));
        expect(members.map((member) => member.patent).sort()).toEqual(
          PATENTS.filter((other) => (keys.get(other) ?? other) === (keys.get(patent) ?? patent)),
        );
      }
    }),
    { seed: 1, numRuns: 150 },
  ));
