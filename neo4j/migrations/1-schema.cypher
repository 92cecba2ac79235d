// Format version 1. Add a file for the next version, and never change one that has shipped.
CREATE CONSTRAINT factloom_id IF NOT EXISTS FOR (n:Factloom) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT document_id IF NOT EXISTS FOR (n:Document) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT spelling_id IF NOT EXISTS FOR (n:Spelling) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT block_key IF NOT EXISTS FOR (n:Block) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT redirect_id IF NOT EXISTS FOR (n:Redirect) REQUIRE n.id IS UNIQUE;
CREATE INDEX redirect_by_entity IF NOT EXISTS FOR (n:Redirect) ON (n.entity);
CREATE INDEX decision_by_first IF NOT EXISTS FOR (n:Decision) ON (n.first);
CREATE INDEX decision_by_second IF NOT EXISTS FOR (n:Decision) ON (n.second);

CREATE INDEX document_by_name IF NOT EXISTS FOR (n:Document) ON (n.sortKey);
CREATE INDEX document_by_class IF NOT EXISTS FOR (n:Document) ON (n.class, n.sortKey);
CREATE INDEX document_reviewed IF NOT EXISTS FOR (n:Document) ON (n.reviewed);
CREATE INDEX entity_by_type IF NOT EXISTS FOR (n:Entity) ON (n.type, n.sortKey);

// A Value also has the label Held if its fact is accepted or confirmed.
CREATE INDEX held_by_lookup IF NOT EXISTS FOR (n:Held) ON (n.lookup);
CREATE INDEX held_by_score IF NOT EXISTS FOR (n:Held) ON (n.score);
CREATE INDEX held_by_confidence IF NOT EXISTS FOR (n:Held) ON (n.confidence);

// An edge's place is the handle of its hub (the end that can have thousands of edges), a colon, and the other end's
// sort key. A page of one company's patents is then one range of an index, however many patents it has.
CREATE INDEX mentions_place IF NOT EXISTS FOR ()-[r:MENTIONS]-() ON (r.place);
CREATE INDEX describes_place IF NOT EXISTS FOR ()-[r:DESCRIBES]-() ON (r.place);
CREATE INDEX holds_place IF NOT EXISTS FOR ()-[r:HOLDS]-() ON (r.place);
CREATE INDEX invented_place IF NOT EXISTS FOR ()-[r:INVENTED]-() ON (r.place);
CREATE INDEX invented_for_place IF NOT EXISTS FOR ()-[r:INVENTED_FOR]-() ON (r.place);
CREATE INDEX represents_place IF NOT EXISTS FOR ()-[r:REPRESENTS]-() ON (r.place);
CREATE INDEX cites_place IF NOT EXISTS FOR ()-[r:CITES]-() ON (r.place);
CREATE INDEX published_as_place IF NOT EXISTS FOR ()-[r:PUBLISHED_AS]-() ON (r.place);
CREATE INDEX claims_priority_place IF NOT EXISTS FOR ()-[r:CLAIMS_PRIORITY]-() ON (r.place);
CREATE INDEX classified_as_place IF NOT EXISTS FOR ()-[r:CLASSIFIED_AS]-() ON (r.place);
CREATE INDEX makes_place IF NOT EXISTS FOR ()-[r:MAKES]-() ON (r.place);
CREATE INDEX packaged_as_place IF NOT EXISTS FOR ()-[r:PACKAGED_AS]-() ON (r.place);
CREATE INDEX protected_by_place IF NOT EXISTS FOR ()-[r:PROTECTED_BY]-() ON (r.place);

// The terms are already normalised and separated by spaces. Updating this index at once would be a quarter of the cost
// of a commit, so it is written in the background, and a search first waits for it to catch up.
CREATE FULLTEXT INDEX passages IF NOT EXISTS FOR (n:Page|Held|Spelling) ON EACH [n.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: true}};
