import { ProfileStore } from '../../profile/index.ts';
import { Preferences, setLanguage, showRaceResults } from '../../ui/index.ts';

const { language } = new Preferences(new ProfileStore(() => localStorage), {});
await setLanguage(language).catch(console.warn);
// A chat program may take a full stop or a bracket for a part of the link.
const id = /\w+/.exec(new URLSearchParams(location.search).get('id') ?? '')?.[0] ?? '0';
await showRaceResults(document.getElementById('interface') as HTMLElement, id.toLowerCase());
