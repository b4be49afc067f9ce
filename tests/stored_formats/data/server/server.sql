PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE schema_versions (component TEXT PRIMARY KEY, version);
INSERT INTO schema_versions VALUES('accounts',1);
INSERT INTO schema_versions VALUES('audit_log',1);
INSERT INTO schema_versions VALUES('assignments',1);
INSERT INTO schema_versions VALUES('adjustments',1);
INSERT INTO schema_versions VALUES('attempts',1);
INSERT INTO schema_versions VALUES('regrades',1);
INSERT INTO schema_versions VALUES('results',1);
INSERT INTO schema_versions VALUES('pages',1);
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, role TEXT NOT NULL,
    key TEXT NOT NULL, name TEXT NOT NULL, issued_at TEXT NOT NULL, revoked_at TEXT);
INSERT INTO tokens VALUES(1,'9f31327682d4a782df71c27cb00de0d9a207304665b0c02078a748acb6248411','student','ada','Ada Example','2027-01-08T14:35:12+00:00',NULL);
INSERT INTO tokens VALUES(2,'23496bcf43b4ace6944f6fc1a415957510a0a51531c4a1274cff25e72d8b9689','student','bo','Bo Sample','2027-01-08T14:35:12+00:00',NULL);
INSERT INTO tokens VALUES(3,'ee940d61639da569f9b3308d9c61040a483589c8dfa8f998ace49d485775608f','student','cy','Cy Invented','2027-01-08T14:35:12+00:00',NULL);
INSERT INTO tokens VALUES(4,'6448d484f923b8476f5a85b88b6972289860202e7f89c176ae3355ea650a2211','teacher','Dr Example','Dr Example','2027-01-08T14:35:13+00:00',NULL);
CREATE TABLE students (key TEXT PRIMARY KEY, ids TEXT NOT NULL);
INSERT INTO students VALUES('ada','{"id":"ada"}');
INSERT INTO students VALUES('bo','{"id":"bo"}');
INSERT INTO students VALUES('cy','{"id":"cy"}');
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE audit_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL, actor TEXT NOT NULL,
    role TEXT NOT NULL, action TEXT NOT NULL, assignment TEXT NOT NULL, student TEXT NOT NULL,
    details TEXT NOT NULL);
INSERT INTO audit_log VALUES(1,'2027-01-08T14:35:12.448036+00:00','command line','teacher','issue tokens','','','3 tokens: ada (student), bo (student), cy (student)');
INSERT INTO audit_log VALUES(2,'2027-01-08T14:35:13.054410+00:00','command line','teacher','issue tokens','','','1 token: Dr Example (teacher)');
INSERT INTO audit_log VALUES(3,'2027-01-08T14:35:16.024029+00:00','command line','teacher','set access','lab','','from open to released');
INSERT INTO audit_log VALUES(4,'2027-01-08T14:35:30.108261+00:00','Dr Example','teacher','publish','lab','','');
CREATE TABLE assignments (name TEXT PRIMARY KEY, access TEXT NOT NULL, is_published);
INSERT INTO assignments VALUES('lab','released',1);
CREATE TABLE last_good_adjustments (name TEXT PRIMARY KEY, by_key BLOB NOT NULL);
INSERT INTO last_good_adjustments VALUES('lab',X'7b7d');
CREATE TABLE attempts (
    id TEXT PRIMARY KEY, assignment TEXT NOT NULL, student TEXT NOT NULL,
    received_at TEXT NOT NULL, sha256 TEXT NOT NULL, idempotency_key TEXT NOT NULL);
INSERT INTO attempts VALUES('20270108-143523-7938f873a21e','lab','ada','2027-01-08T14:35:23.163652+00:00','2cce8179cc4f0e32cd35f441d829dd8d45a7a48b793a74be2a58d1ef635afee7','');
INSERT INTO attempts VALUES('20270108-143529-fb87567df120','lab','bo','2027-01-08T14:35:29.896170+00:00','469db45eb5c4fbd07c53a55c0d9a70c6aa07f54ec6158112e5f196554d1e48c8','d08da0a91aa4a7a0fb6fcc31f8e7a16a');
INSERT INTO attempts VALUES('20270108-143534-08b081590d58','lab','cy','2027-01-08T14:35:34.222412+00:00','1aaceee5eb6ecd15e6ce58ed6e304bfecfc6fa865867fdde04819c50cf29f6b6','');
CREATE TABLE attempt_results (
    id TEXT PRIMARY KEY, basis TEXT NOT NULL, is_repeatable NOT NULL, result BLOB NOT NULL);
CREATE TABLE regrades (
    id INTEGER PRIMARY KEY AUTOINCREMENT, assignment TEXT NOT NULL, student TEXT NOT NULL,
    exercise TEXT NOT NULL, reason TEXT NOT NULL, requested_at TEXT NOT NULL, answered_at TEXT,
    answered_by TEXT NOT NULL DEFAULT '', answer TEXT NOT NULL DEFAULT '');
INSERT INTO regrades VALUES(1,'lab','ada','total','Please look again.','2027-01-08T14:35:30.124567+00:00',NULL,'','');
CREATE TABLE results (key BLOB PRIMARY KEY, set_keys TEXT NOT NULL, result BLOB NOT NULL);
CREATE TABLE dependency_sets (key TEXT PRIMARY KEY, dependencies TEXT NOT NULL);
CREATE TABLE sessions (
        digest BLOB PRIMARY KEY, token_id INTEGER NOT NULL, expires_at REAL NOT NULL
    ) WITHOUT ROWID;
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('tokens',4);
INSERT INTO sqlite_sequence VALUES('audit_log',4);
INSERT INTO sqlite_sequence VALUES('regrades',1);
CREATE INDEX attempts_by_student ON attempts (student, assignment, received_at);
CREATE INDEX regrades_by_student ON regrades (student)
;
COMMIT;
