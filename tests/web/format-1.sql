-- A crawl database of format 1, which every release must open. Never change this file.
-- Its three pages are linked as example:three-node is, one of them through a redirect.
PRAGMA application_id = 0x5065726E;
PRAGMA user_version = 1;
CREATE TABLE crawl (
  start TEXT NOT NULL,
  scope TEXT NOT NULL,
  domain TEXT,
  unsafe_steps INTEGER NOT NULL,
  began_public INTEGER NOT NULL DEFAULT 0,
  listing TEXT
);
CREATE TABLE urls (
  id INTEGER PRIMARY KEY,
  url TEXT NOT NULL UNIQUE,
  request TEXT,
  state TEXT NOT NULL,
  turn INTEGER NOT NULL,
  hops INTEGER NOT NULL DEFAULT 0,
  problem TEXT
);
CREATE INDEX frontier ON urls (turn) WHERE state = 'queued';
CREATE TABLE pages (
  id INTEGER PRIMARY KEY REFERENCES urls,
  fetched INTEGER NOT NULL,
  sha256 BLOB NOT NULL,
  words INTEGER NOT NULL,
  title TEXT NOT NULL,
  text TEXT NOT NULL
);
CREATE TABLE links (
  source INTEGER NOT NULL REFERENCES pages,
  target INTEGER NOT NULL REFERENCES urls,
  count INTEGER NOT NULL,
  PRIMARY KEY (source, target)
) WITHOUT ROWID;
CREATE TABLE redirects (
  source INTEGER PRIMARY KEY REFERENCES urls,
  target INTEGER NOT NULL REFERENCES urls
);
CREATE VIRTUAL TABLE words USING fts5 (title, text, content = pages, content_rowid = id,
  tokenize = 'unicode61 remove_diacritics 2');
CREATE TABLE cache (
  name TEXT PRIMARY KEY,
  value BLOB NOT NULL
);

INSERT INTO crawl VALUES ('http://uni.example/', 'host', NULL, 0, 1, NULL);
INSERT INTO urls VALUES
  (1, 'http://uni.example/', NULL, 'page', 1, 0, NULL),
  (2, 'http://uni.example/maths', NULL, 'redirect', 2, 0, NULL),
  (3, 'http://uni.example/library', NULL, 'page', 3, 0, NULL),
  (4, 'http://uni.example/gone', NULL, 'failed', 4, 0, 'HTTP status 404'),
  (5, 'http://uni.example/map.pdf', NULL, 'skipped', 5, 0, 'it is not HTML'),
  (6, 'http://other.example/', NULL, 'outside', 6, 0, NULL),
  (7, 'http://uni.example/news', NULL, 'queued', 7, 0, NULL),
  (8, 'http://uni.example/maths/', NULL, 'page', 2, 1, NULL);
INSERT INTO pages VALUES
  (1, 1798761600, x'a3c3b77ea03e923b1ca1b31299eece776aeaf91a9354e20da0cd315a5982780c',
   5, 'Home', 'Welcome to the university'),
  (3, 1798761600, x'495a67b6deba0ce51fddb0d0d5e50b731cf17a9d1a7f14a7f031e7af353dc891',
   5, 'Library', 'Books and a café'),
  (8, 1798761600, x'ef3fdf8c064e804de9d506979760a1ceec8f42fc34764b3b9bb7e6ef90166917',
   4, 'Maths', 'Matrices and graphs');
INSERT INTO links VALUES
  (1, 2, 1), (1, 3, 2), (1, 4, 1), (1, 5, 1), (1, 6, 1), (1, 7, 1), (3, 1, 1), (8, 3, 1);
INSERT INTO redirects VALUES (2, 8);
INSERT INTO words (words) VALUES ('rebuild');
