/** The sample query in the server's greeting and in GraphiQL. */
export const FIRST_QUERY = `{
  documents(first: 3) {
    totalCount
    nodes {
      name
      class
      facts { label value confidence entity { type name } }
    }
  }
}`;
