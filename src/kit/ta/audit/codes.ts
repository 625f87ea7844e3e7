/** Every kind of problem, with a heading for people. Reports list them in this order. */
export const PROBLEM_TITLES = {
  'needs-base': 'The base game seems to be needed',
  'empty-bank': 'Nothing to check',
  'bad-archive': 'Archives that cannot be opened',
  'missing-trailer': 'Archives without the trailer',
  'archive-not-mounted': 'Archives that TA does not mount',
  'too-many-archives': 'Archives past the tenth',
  'renamed-part': 'Renamed folders and patches',
  'unreadable-file': 'Files that cannot be read',
  'misread-encoding': 'Text in an encoding that TA misreads',
  'syntax-error': 'Syntax errors, on which TA exits',
  'missing-semicolon': 'Missing semicolons',
  'stray-text': 'Stray semicolons and text',
  'text-cut-off': 'Text that is cut off',
  'misplaced-text': 'Sections and keys in the wrong place',
  'hidden-table': 'Tables that hide one another',
  'hidden-file': 'Hidden files',
  'unknown-category': 'Units whose category does not exist',
  'no-category': 'Units that name no category',
  'replaced-weapon': 'Weapons that lose their ID to another',
  'unknown-weapon': 'Weapons that do not exist',
  'no-unit-name': 'FBI files that define no unit',
  'repeated-unit': 'Repeated unit names',
  'repeated-section': 'Repeated sections',
  'repeated-key': 'Repeated keys',
  'variant-gap': 'Variants cut off by a gap',
  'unknown-key': 'Keys that never play',
  'false-flag': 'Flags that read as off',
  'too-long': 'Names that the game cuts short',
  'slot-overflow': "Sounds that do not fit TA's table",
  'damaged-sound': 'Sound files that cannot be decoded',
  'unplayable-sound': 'Sound files that TA cannot play',
  'missing-sound': 'Keys whose sound file is missing',
  'not-wav': 'MP3 and other ignored files in sounds/',
  'odd-rate': 'Odd sample rates',
  'dropped-by-ta': 'Units and weapons that TA would drop',
  'written-extension': 'Written extensions',
  'raw-sound': 'Sound files without a header',
  stereo: 'Stereo files',
  'caption-not-shown': 'Captions that TA replaces',
  'unused-category': 'Categories that no unit uses',
  'unused-sound': 'Sound files that nothing plays',
} as const;

export type ProblemCode = keyof typeof PROBLEM_TITLES;

/** Where a note has another cause than a warning of its code. */
export const NOTE_TITLES: Partial<Record<ProblemCode, string>> = {
  'unknown-category': 'Units set to no sound, which get category 0',
  'hidden-table': "Tables that add to the game's, or replace it",
};

/** What harms a mod in Total Annihilation, but not in Whirlkart. */
export const ONLY_IN_TA: ReadonlySet<string> = new Set<ProblemCode>([
  'archive-not-mounted',
  'too-many-archives',
  'misread-encoding',
  'hidden-table',
  'dropped-by-ta',
  'replaced-weapon',
  'slot-overflow',
  'unplayable-sound',
  'odd-rate',
  'caption-not-shown',
]);
