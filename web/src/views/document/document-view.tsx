import { useAddress, useTitle } from '../../address.ts';
import { namesOf, useClasses } from '../../components/classes.ts';
import { Problem, Unavailable } from '../../components/states.tsx';
import { ReviewVersion } from '../../graphql.ts';
import { DocumentHeading } from './document-heading.tsx';
import { type Document, useDocument } from './document.ts';
import { useFactTab } from './fact-tab.tsx';
import { FindForm, useMatches } from './find.tsx';
import { useRecordTab, useTableTab } from './list-tabs.tsx';
import { PageText } from './page-text.tsx';
import { PageViewer } from './page-viewer.tsx';
import { Pager } from './pager.tsx';
import { kindOfRecord } from './records.ts';
import { RelatedDocuments } from './related-documents.tsx';
import type { TabContent } from './tab-content.ts';
import { FACTS, RELATED, TABLES, Tabs, TEXT } from './tabs.tsx';

function OpenDocument({ document, error }: { document: Document; error: Error | null }) {
  const { id, pageCount, origin } = document;
  const [address, go] = useAddress();
  const documentClass = useClasses().find(({ name }) => name === document.class);
  const wanted = kindOfRecord(address.get('record')) ?? address.get('tab');
  const kind = documentClass?.records?.find(({ name }) => name === wanted);
  const tab = kind?.name ?? [TABLES, TEXT, RELATED].find((name) => name === wanted) ?? FACTS;

  const facts = useFactTab(document, documentClass?.labels ?? []);
  const records = useRecordTab(id, kind);
  const tables = useTableTab(id, tab === TABLES);
  const content: TabContent | undefined = kind ? records : { [FACTS]: facts, [TABLES]: tables }[tab];

  const first = origin?.firstPage ?? 1;
  const last = first + pageCount - 1;
  const number = Math.min(last, Math.max(first, Math.trunc(Number(address.get('page'))) || (content?.page ?? 1)));
  const turn = (page: number): void => go({ page: String(page) }, true);
  const text = address.get('find') ?? '';
  const matches = useMatches(id, text, number);
  const changeTab = (name: string): void =>
    go({ tab: name === FACTS ? '' : name, page: String(number), fact: '', add: '', record: '', table: '' }, true);

  return (
    <main className="document split">
      <DocumentHeading document={document} />
      <PageViewer
        document={id}
        number={number}
        marks={[...(content?.marks ?? []), ...matches.marks]}
        selection={content?.selection}
        onSelect={content?.onSelect}
      >
        <Pager number={number} first={first} last={last} onTurn={turn} />
        <FindForm text={text} matches={matches} onFind={(find) => go({ find }, true)} onTurn={turn} />
      </PageViewer>
      <div className="beside">
        <Tabs document={document} kinds={namesOf(documentClass?.records)} current={tab} onChoose={changeTab} />
        <section key={tab} className="panel" aria-label={tab} tabIndex={0}>
          <Problem error={error ?? matches.error} />
          <ReviewVersion.Provider value={document.reviewVersion}>{content?.panel}</ReviewVersion.Provider>
          {tab === TEXT && <PageText id={id} number={number} />}
          {tab === RELATED &&
            ['patent', 'datasheet'].map((among) => <RelatedDocuments key={among} id={id} among={among} open />)}
        </section>
      </div>
    </main>
  );
}

export function DocumentView({ id }: { id: string }) {
  const answer = useDocument(id);
  const document = answer.data?.document;
  useTitle(document?.name);
  return document ? (
    <OpenDocument document={document} error={answer.error} />
  ) : (
    <Unavailable title="Document" answer={answer} />
  );
}
