import './menu.css';
import './home.css';
import './set-up.css';
import './garage.css';
import type { VNode } from 'preact';
import type { MenuModel } from '../model.ts';
import { SchoolPage } from '../school/move-list.tsx';
import { SettingsPage } from '../settings/settings-page.tsx';
import { Join } from '../split/join.tsx';
import { Consent } from './consent.tsx';
import { Garage } from './garage.tsx';
import { Home, Title } from './home.tsx';
import { Records } from './records.tsx';
import { SetUp } from './set-up.tsx';

export function Menu(model: MenuModel): VNode {
  if (model.asksConsent) return <Consent {...model} />;
  switch (model.page) {
    case 'title':
      return <Title {...model} />;
    case 'home':
      return <Home {...model} />;
    case 'garage':
      return <Garage {...model} />;
    case 'records':
      return <Records {...model} />;
    case 'school':
      return <SchoolPage {...model} />;
    case 'settings':
      return <SettingsPage {...model} onBack={() => model.actions.goTo('home')} />;
    case 'split':
      return <Join {...model} />;
    default:
      return <SetUp {...model} />;
  }
}
