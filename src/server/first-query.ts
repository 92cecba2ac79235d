/** What a new user is offered to try. */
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
