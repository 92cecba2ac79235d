import { type FormEvent, lazy, Suspense } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { useAccess } from './access.ts';
import { useAddress } from './address.ts';
import { Notice } from './components/notice.tsx';
import { Loading } from './components/states.tsx';
import logo from './logo.svg';
import { changeToken, hasToken, useTokenNeeded } from './server.ts';
import { ConnectionsView } from './views/connections/connections-view.tsx';
import { DocumentView } from './views/document/document-view.tsx';
import { DocumentsView } from './views/documents/documents-view.tsx';
import { DismissedView } from './views/entity/dismissed-view.tsx';
import { EntityView } from './views/entity/entity-view.tsx';
import { PartsView } from './views/parts/parts-view.tsx';
import { ReviewView } from './views/review/review-view.tsx';
import { SearchView } from './views/search/search-view.tsx';
import { SignInView } from './views/sign-in-view.tsx';
import { PatentsView } from './views/tables/patents-view.tsx';

// Loaded on demand, because it needs the CSV library and the tables of text encodings.
const BomView = lazy(() => import('./views/bom/bom-view.tsx'));

const SECTIONS = {
  '/': 'Documents',
  '/patents': 'Patents',
  '/parts': 'Parts',
  '/connections': 'Connections',
  '/review': 'Review',
};

const Session = () => (
  <span className="session">
    {useAccess() === 'read' && <span className="tag">Read-only</span>}
    <button onClick={() => changeToken(null)}>Sign out</button>
  </span>
);

function Header() {
  const [location, navigate] = useLocation();
  const [address] = useAddress();
  const text = address.get('q') ?? '';
  function search(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    // A new search from the results page keeps its filters.
    const kept = location === '/search' ? Object.fromEntries(address) : {};
    navigate(`/search?${new URLSearchParams({ ...kept, q: String(new FormData(event.currentTarget).get('q')) })}`);
  }
  return (
    <header className="top">
      <Link href="/" className="brand">
        <img src={logo} alt="" width="26" height="26" /> Factloom
      </Link>
      <nav aria-label="Sections">
        {Object.entries(SECTIONS).map(([href, name]) => (
          <Link key={href} href={href} aria-current={href === location ? 'page' : undefined}>
            {name}
          </Link>
        ))}
        <a href="/graphiql">GraphQL</a>
      </nav>
      <form role="search" onSubmit={search}>
        <input
          key={text}
          type="search"
          name="q"
          defaultValue={text}
          aria-label="Search everything"
          placeholder="Search names, values and pages"
        />
      </form>
      {hasToken() && <Session />}
    </header>
  );
}

export function App() {
  if (useTokenNeeded()) return <SignInView />;
  return (
    <>
      <Header />
      <Switch>
        <Route path="/documents/:id">{({ id }) => <DocumentView key={id} id={id} />}</Route>
        <Route path="/entities/:id">{({ id }) => <EntityView key={id} id={id} />}</Route>
        <Route path="/patents" component={PatentsView} />
        <Route path="/parts" component={PartsView} />
        <Route path="/bom">
          <Suspense fallback={<Loading />}>
            <BomView />
          </Suspense>
        </Route>
        <Route path="/connections" component={ConnectionsView} />
        <Route path="/dismissed" component={DismissedView} />
        <Route path="/search" component={SearchView} />
        <Route path="/review" component={ReviewView} />
        <Route component={DocumentsView} />
      </Switch>
      <Notice />
    </>
  );
}
