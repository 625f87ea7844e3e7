// The page that the link of an online race opens.
import './records.css';
import type { VNode } from 'preact';
import type { RaceResults } from '../../../game/net/index.ts';
import { ClassNote } from '../class-note.tsx';
import { Dialog } from '../dialog.tsx';
import { formatRound, formatTime } from '../format.ts';
import { NameCell, Table } from '../table.tsx';
import { phrase, racerName, t } from '../words.ts';

const nameIn = (row: { name: string; isBot: boolean }): string =>
  row.isBot ? racerName(row) : row.name;

export function RaceResultsPage({ id, results }: { id: string; results: RaceResults }): VNode {
  const { track, scoreLabel, places, cup, date, expires, hasReplay } = results;
  const driver = t('race:results.driver');
  const buttons = (
    <>
      {hasReplay && (
        <a class="button primary" href={`../replay/?race=${id}`}>
          {t('records:watch')}
        </a>
      )}
      <a class="button" href="../">
        {t('menu:play')}
      </a>
    </>
  );
  return (
    <Dialog name="results" title={phrase(track)} buttons={buttons}>
      <small>{t('online:kept.dates', { date: new Date(date), expires: new Date(expires) })}</small>
      {results.classChoice && <ClassNote {...results.classChoice} />}
      <div class="kept-tables">
        <section data-testid="places">
          {cup && <small>{t('race:results.thisRace')}</small>}
          <Table headings={['#', driver, scoreLabel ? phrase(scoreLabel) : t('race:time')]}>
            {places.map((place, index) => (
              <tr key={place.kart}>
                <td>{index + 1}</td>
                <NameCell name={nameIn(place)} colour={place.colour} />
                <td>
                  {place.score ??
                    (place.seconds === null
                      ? t('race:results.outOfTime')
                      : formatTime(place.seconds))}
                </td>
              </tr>
            ))}
          </Table>
        </section>
        {cup && (
          <section data-testid="standings">
            <small>{formatRound(cup)}</small>
            <Table headings={['#', driver, t('race:results.points')]}>
              {cup.standings.map((standing, index) => (
                <tr key={index}>
                  <td>{index + 1}</td>
                  <NameCell name={nameIn(standing)} />
                  <td>{standing.points}</td>
                </tr>
              ))}
            </Table>
          </section>
        )}
      </div>
    </Dialog>
  );
}
