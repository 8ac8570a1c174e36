BEGIN TRANSACTION;
CREATE TABLE deskhand_accounts (
	login VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	password_hash VARCHAR NOT NULL, 
	last_address VARCHAR, 
	signed_in_at DATETIME, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_accounts PRIMARY KEY (login)
);
INSERT INTO "deskhand_accounts" VALUES('sam','Sam','admin','$argon2id$v=19$m=19456,t=2,p=1$bb2yDRlMNggBr3f/QlHe9g$BOsEXLJ/REZ1EXbgognRwdE8FFzRi3I4gdiuuI5JWps',NULL,NULL,'2026-12-30 06:23:36.673116');
CREATE TABLE deskhand_actions (
	id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	customer_id VARCHAR, 
	tool VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	arguments JSON NOT NULL, 
	facts JSON, 
	result JSON, 
	record VARCHAR, 
	amount BIGINT, 
	currency VARCHAR, 
	why_approval VARCHAR, 
	decide_by DATETIME, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_actions PRIMARY KEY (id), 
	CONSTRAINT fk_deskhand_actions_conversation_id FOREIGN KEY(conversation_id) REFERENCES deskhand_conversations (id)
);
INSERT INTO "deskhand_actions" VALUES('3986ee15575d4beeb1ca881c9ac51309','paid','C-1002','refund_order','done','{"order": "ORD-5003"}','{"facts": {"order": "ORD-5003", "amount": {"minor": 120000, "currency": "USD"}, "items": [["Laptop", null]], "units": {"Laptop": 1}, "reason": null, "return_first": false, "undispatched": false, "cancels": false, "refunded_elsewhere": 0}, "read_back": "Shall I refund $1,200.00 for Laptop (order ORD-5003)?"}','{"order": "ORD-5003", "amount": "1200.00", "currency": "USD", "status": "pending"}','ORD-5003',120000,'USD',NULL,NULL,'2026-12-30 06:23:40.636915','2026-12-30 06:23:41.038688');
INSERT INTO "deskhand_actions" VALUES('22e852db77074b37bcfe3b75617ca6c9','paid','C-1002','take_feedback','done','{"comment": "5 stars", "rating": 5}','null','null',NULL,NULL,NULL,NULL,NULL,'2026-12-30 06:23:40.852425','2026-12-30 06:23:40.912869');
INSERT INTO "deskhand_actions" VALUES('3bbc9e3b74504c6a991662e1fcaca85d','approval','C-1004','refund_order','awaiting_staff','{"order": "ORD-5006"}','{"facts": {"order": "ORD-5006", "amount": {"minor": 240000, "currency": "USD"}, "items": [["Studio Monitor", 3]], "units": {"Studio Monitor": 3}, "reason": null, "return_first": false, "undispatched": false, "cancels": false, "refunded_elsewhere": 0}, "read_back": "Shall I refund $2,400.00 for 3 \u00d7 Studio Monitor (order ORD-5006)?"}','null','ORD-5006',240000,'USD','The order''s refunds would come to $2,400.00, and the limit is $2,000.00.','2027-01-02 06:23:41.220556','2026-12-30 06:23:41.209172','2026-12-30 06:23:41.220556');
INSERT INTO "deskhand_actions" VALUES('d466f8fa431049fb94793a5c8b801551','read-back','C-1003','refund_order','awaiting_customer','{"order": "ORD-5004"}','{"facts": {"order": "ORD-5004", "amount": {"minor": 7500, "currency": "USD"}, "items": [["Keyboard", null]], "units": {"Keyboard": 1}, "reason": null, "return_first": false, "undispatched": false, "cancels": false, "refunded_elsewhere": 0}, "read_back": "Shall I refund $75.00 for Keyboard (order ORD-5004)?"}','null','ORD-5004',7500,'USD',NULL,NULL,'2026-12-30 06:23:41.244730','2026-12-30 06:23:41.269378');
INSERT INTO "deskhand_actions" VALUES('a98e68303b734be8a3abf433a80804f9','held',NULL,'open_ticket','done','{"summary": "I was charged twice"}','null','{"id": "TKT-1001", "team": "billing", "priority": "high"}',NULL,NULL,NULL,NULL,NULL,'2026-12-30 06:23:41.272522','2026-12-30 06:23:41.290960');
CREATE TABLE deskhand_allowances (
	digest VARCHAR NOT NULL, 
	ends_at DATETIME NOT NULL, 
	spent INTEGER NOT NULL, 
	CONSTRAINT pk_deskhand_allowances PRIMARY KEY (digest)
);
CREATE TABLE deskhand_api_keys (
	digest VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_api_keys PRIMARY KEY (digest), 
	CONSTRAINT uq_deskhand_api_keys_name UNIQUE (name)
);
CREATE TABLE deskhand_attachments (
	id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	media_type VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT pk_deskhand_attachments PRIMARY KEY (id)
);
CREATE TABLE deskhand_attempts (
	subject VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_attempts PRIMARY KEY (subject, id)
);
CREATE TABLE deskhand_audit (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	event VARCHAR NOT NULL, 
	actor VARCHAR NOT NULL, 
	action_id VARCHAR, 
	tool VARCHAR, 
	conversation_id VARCHAR, 
	customer_id VARCHAR, 
	record VARCHAR, 
	amount BIGINT, 
	currency VARCHAR, 
	rule VARCHAR, 
	salt VARCHAR, 
	seal VARCHAR, 
	digest VARCHAR, 
	erased_in BIGINT, 
	CONSTRAINT pk_deskhand_audit PRIMARY KEY (id)
);
INSERT INTO "deskhand_audit" VALUES(1,'2026-12-30 06:23:36.673620','account_added','staff:setup',NULL,NULL,NULL,NULL,'Sam',NULL,NULL,'admin','32a751ecda7d4b3823f2a41f5c8afd80','b8fa6133ebb5e40df8a5d44e75d693fda3f74e73b2b10b60263574bf14a5913b','40e2ea0a100f191be98c69b930118d04f8735bbbf49d3b903ab641f628c0e98d',NULL);
INSERT INTO "deskhand_audit" VALUES(2,'2026-12-30 06:23:40.799753','asked','customer','3986ee15575d4beeb1ca881c9ac51309','refund_order','paid','C-1002','ORD-5003',120000,'USD',NULL,'ec23fbc154b8997481c71efc8775e669','584fcdf54eb998ce064ec511576a152a4de5f4092fc7182aaf7747808a1a4214','8841cfc876b05f44f3cbd992eb940f7c55a50e306eb8b0bd9b4bc23ce5578509',NULL);
INSERT INTO "deskhand_audit" VALUES(3,'2026-12-30 06:23:40.827788','confirmed','customer','3986ee15575d4beeb1ca881c9ac51309','refund_order','paid','C-1002','ORD-5003',120000,'USD',NULL,'f0ca916c0ea45b2f7f7df68998a1d155','1b2b47a275b52644bdebd74b4dbc585c545e4c5f34b67527e59fd020aa777b27','1b49e1b0991487b9e846cdd9c33da2c527caf6ec8571ad0fe486ee0888056777',NULL);
INSERT INTO "deskhand_audit" VALUES(4,'2026-12-30 06:23:40.835658','pending','desk','3986ee15575d4beeb1ca881c9ac51309','refund_order','paid','C-1002','ORD-5003',120000,'USD',NULL,'7ed923c1d3cea981feddaba51fdad448','d4843842d3eca34d469626c81c7aa5bf1abea6f9e42e38f2b599119d28e66f93','323a458c69b5f0ae8be8b867c40aea03ae061754ca19ebd358ac88406daf0eb6',NULL);
INSERT INTO "deskhand_audit" VALUES(5,'2026-12-30 06:23:40.910874','asked','customer','22e852db77074b37bcfe3b75617ca6c9','take_feedback','paid','C-1002',NULL,NULL,NULL,NULL,'e41f8b96b2d21a7aa84198ce5c4db3ef','adf1bfcadb4459bac845ff545ac5daefd9959264bda8032add18168c7dcf9201','ccd3ab347839b7bf611fccb9d5e878c49f164aa9dcfd5dcc2d0511229fd35d66',NULL);
INSERT INTO "deskhand_audit" VALUES(6,'2026-12-30 06:23:40.912869','done','desk','22e852db77074b37bcfe3b75617ca6c9','take_feedback','paid','C-1002',NULL,NULL,NULL,NULL,'5a57b53cf0cbcf58550ab699a781ef36','50695d049bb30fbd23c9f6a579c58bb9809aee8f44b98a28fd98cb46b2e5843d','0dda4b668cfadeacc3951930378a2e879644a2c29a1077a24b223372fbecd7c8',NULL);
INSERT INTO "deskhand_audit" VALUES(7,'2026-12-30 06:23:41.038688','paid','staff:Sam','3986ee15575d4beeb1ca881c9ac51309','refund_order','paid','C-1002','ORD-5003',120000,'USD',NULL,'20953e5b4452ad6ddfcd2edeacd69fa3','eecc61b549e47e85d26e6d0f98fbcd6a8ebc7b944a29ca32a6904e3824574138','e06b02168dc6ba3a5fe3a4a7941dc6868cca493d41e4d0765fcfef47d37cd558',NULL);
INSERT INTO "deskhand_audit" VALUES(8,'2026-12-30 06:23:41.206063','verified','customer',NULL,NULL,'approval','C-1004',NULL,NULL,NULL,'pin.right','b639f06431df4e9aa1b471baa56201e8','fb66d79fa4ebfd3fbac886d17c230b3f972e25c8b6c5331b62ecae2414f06a85','fd850f870325e9026adc45b217e4f1472dde453115a2140dcd0706ace22199af',NULL);
INSERT INTO "deskhand_audit" VALUES(9,'2026-12-30 06:23:41.217457','asked','customer','3bbc9e3b74504c6a991662e1fcaca85d','refund_order','approval','C-1004','ORD-5006',240000,'USD',NULL,'3dbf62fe79f560b730882cce0f8308d4','163cf2d1e6196a3561a7283daabbc920fb4247544d1838edbd7d07a31e9878d1','f4e3c5174627b2e78fe10a8780f304bae08e819356983a1dad2b311815f76850',NULL);
INSERT INTO "deskhand_audit" VALUES(10,'2026-12-30 06:23:41.228505','confirmed','customer','3bbc9e3b74504c6a991662e1fcaca85d','refund_order','approval','C-1004','ORD-5006',240000,'USD',NULL,'d6d58a993733f3a3df1b4cffbc21fc6e','e35a78573d95470071645f4d8fed847d436d1893320e4960c9154d522275f0aa','ffa62fa62b1f17cef698efc3e2bfb2a8abfe5893d31042a68d1119bfa548e88e',NULL);
INSERT INTO "deskhand_audit" VALUES(11,'2026-12-30 06:23:41.220556','awaiting_staff','desk','3bbc9e3b74504c6a991662e1fcaca85d','refund_order','approval','C-1004','ORD-5006',240000,'USD','why.above','0132e0f23a0a9779be03945ef94c48e0','8760171fcfa72dc51d243d20c6091a2b6d38fdc298388015277b4df7a0f8147a','288907dcb7fdb0aa5c59f7ef3e8f69ad83b332202e5080c1b5af4ed7d2a75a31',NULL);
INSERT INTO "deskhand_audit" VALUES(12,'2026-12-30 06:23:41.269378','asked','customer','d466f8fa431049fb94793a5c8b801551','refund_order','read-back','C-1003','ORD-5004',7500,'USD',NULL,'dce2fe1dd64608b87b2b9735e7dbebfc','cb134b1aaf07a3529236f4cadbb5c9dbf94825824efe7b886dc137b37e8e3d24','aa9fc285cfc4602afeab4dad0f10dad9933fcf6f2199303d4823f8cf93985620',NULL);
INSERT INTO "deskhand_audit" VALUES(13,'2026-12-30 06:23:41.286240','asked','customer','a98e68303b734be8a3abf433a80804f9','open_ticket','held',NULL,NULL,NULL,NULL,NULL,'4f1c57d793db9f335e61815099cf69f8','0ad6859fa507c341acfdc4e3b9a4b288476b8d5ab98658f8c8ca608dcf94bfb7','8c2dfa9453ada1894dda23b1ea8cb88c76d0f93d6d75282793193815ade369b9',NULL);
INSERT INTO "deskhand_audit" VALUES(14,'2026-12-30 06:23:41.290960','done','desk','a98e68303b734be8a3abf433a80804f9','open_ticket','held',NULL,NULL,NULL,NULL,NULL,'c437d92c0e87d10e98d56da702473d71','0e3ae7f58de4435db146c7635fda9cfe3046fb0e629ae49acfcc904b0c35560e','4b1c4870af9a3def5201ff01b7d70b515f6dfd1345cbdd5814cb287e9efe2400',NULL);
CREATE TABLE deskhand_bookmarks (
	mailbox VARCHAR NOT NULL, 
	validity BIGINT NOT NULL, 
	next_uid BIGINT NOT NULL, 
	CONSTRAINT pk_deskhand_bookmarks PRIMARY KEY (mailbox)
);
CREATE TABLE deskhand_cancellations (
	id VARCHAR NOT NULL, 
	order_number VARCHAR NOT NULL, 
	reference VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	refused_at DATETIME, 
	is_flagged BOOLEAN NOT NULL, 
	CONSTRAINT pk_deskhand_cancellations PRIMARY KEY (id), 
	CONSTRAINT fk_deskhand_cancellations_id FOREIGN KEY(id) REFERENCES deskhand_actions (id)
);
CREATE TABLE deskhand_codes (
	id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	customer_id VARCHAR, 
	hash VARCHAR, 
	tries INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_codes PRIMARY KEY (id), 
	CONSTRAINT fk_deskhand_codes_conversation_id FOREIGN KEY(conversation_id) REFERENCES deskhand_conversations (id), 
	CONSTRAINT uq_deskhand_codes_conversation_id UNIQUE (conversation_id)
);
CREATE TABLE deskhand_conversations (
	id VARCHAR NOT NULL, 
	owner VARCHAR, 
	channel VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	phase VARCHAR NOT NULL, 
	state JSON NOT NULL, 
	contact VARCHAR, 
	verified_as VARCHAR, 
	verified_until DATETIME, 
	factors JSON NOT NULL, 
	last_seq INTEGER NOT NULL, 
	asked_seq INTEGER NOT NULL, 
	answered_seq INTEGER NOT NULL, 
	lease VARCHAR, 
	lease_until DATETIME, 
	ticket_id VARCHAR, 
	queue_rank INTEGER, 
	queued_at DATETIME, 
	overdue_at DATETIME, 
	assignee VARCHAR, 
	taken_at DATETIME, 
	resolved_at DATETIME, 
	alert VARCHAR, 
	unread_seq INTEGER, 
	unread_since DATETIME, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_conversations PRIMARY KEY (id)
);
INSERT INTO "deskhand_conversations" VALUES('paid','C-1002','chat','bot','resolve','{"customer": "C-1002", "language": "en", "agent": "billing", "opening": "Refund order 5003", "case": {"problems": ["5 stars"], "records": ["ORD-5003"], "latest": "5 stars"}, "last_call": {"tool": "take_feedback", "arguments": {"comment": "5 stars", "rating": 5}}, "focus": {"order": "ORD-5003"}, "introduced": true, "has_confirmed": true}','john@example.com',NULL,NULL,'[]',8,6,6,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-30 06:23:40.632514','2026-12-30 06:23:41.041904');
INSERT INTO "deskhand_conversations" VALUES('approval','C-1004','chat','bot','resolve','{"customer": "C-1004", "language": "en", "agent": "billing", "opening": "Refund order 5006", "case": {"problems": ["Refund order 5006"], "latest": "Refund order 5006", "topic": "general", "team": "support", "priority": "medium"}, "focus": {"order": "ORD-5006"}, "introduced": true, "has_confirmed": true}','maria@example.com','C-1004','2026-12-30 06:53:41.219931','["pin"]',7,5,5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'A request (3bbc9e3b) waits for approval. The order''s refunds would come to $2,400.00, and the limit is $2,000.00.',NULL,NULL,'2026-12-30 06:23:41.052656','2026-12-30 06:23:41.231608');
INSERT INTO "deskhand_conversations" VALUES('read-back','C-1003','chat','bot','resolve','{"customer": "C-1003", "language": "en", "agent": "billing", "opening": "Refund order 5004", "case": {"problems": ["Refund order 5004"], "latest": "Refund order 5004", "topic": "general", "team": "support", "priority": "medium"}, "waiting": {"tool": "refund_order", "arguments": {"order": "ORD-5004"}, "question": "Shall I refund $75.00 for Keyboard (order ORD-5004)?", "action": "d466f8fa431049fb94793a5c8b801551"}, "focus": {"order": "ORD-5004"}, "introduced": true}','jane@example.com',NULL,NULL,'[]',2,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-30 06:23:41.242883','2026-12-30 06:23:41.269461');
INSERT INTO "deskhand_conversations" VALUES('held',NULL,'chat','staff','escalate','{"language": "en", "case": {"problems": ["I was charged twice"], "latest": "I want a person", "topic": "wrong_charge", "team": "billing", "priority": "high"}, "introduced": true}',NULL,NULL,NULL,'[]',7,3,3,NULL,NULL,'TKT-1001',NULL,NULL,NULL,'Sam','2026-12-30 06:23:41.316698',NULL,NULL,7,'2026-12-30 06:23:41.316698','2026-12-30 06:23:41.271874','2026-12-30 06:23:41.316698');
INSERT INTO "deskhand_conversations" VALUES('queued',NULL,'chat','queued','escalate','{"language": "es", "case": {"latest": "Quiero hablar con una persona"}, "introduced": true, "asked_for_address": true, "said": {"queue.wait": 1, "address.wanted": 1}}',NULL,NULL,NULL,'[]',2,1,1,NULL,NULL,'TKT-1002',1,'2026-12-30 06:23:43.751544','2026-12-30 09:10:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-30 06:23:43.750673','2026-12-30 06:23:45.067754');
CREATE TABLE deskhand_customers (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR NOT NULL, 
	email VARCHAR, 
	phone VARCHAR, 
	address VARCHAR, 
	closed BOOLEAN NOT NULL, 
	CONSTRAINT pk_deskhand_customers PRIMARY KEY (id)
);
INSERT INTO "deskhand_customers" VALUES('C-1001','Priya Raman','priya raman','priya@example.com',NULL,'4 Lake View, Austin, TX 78701',0);
INSERT INTO "deskhand_customers" VALUES('C-1002','John Doe','john doe','john@example.com',NULL,'12 Elm Street, Dayton, OH 45402',0);
INSERT INTO "deskhand_customers" VALUES('C-1003','Jane Smith','jane smith','jane@example.com',NULL,'90 Hill Road, Salem, OR 97301',0);
INSERT INTO "deskhand_customers" VALUES('C-1004','María José O''Neill','maria jose oneill','maria@example.com',NULL,NULL,0);
CREATE TABLE deskhand_deliveries (
	endpoint VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	body TEXT NOT NULL, 
	met_gone BOOLEAN NOT NULL, 
	CONSTRAINT pk_deskhand_deliveries PRIMARY KEY (endpoint, id)
);
CREATE TABLE deskhand_drafts (
	id INTEGER NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	turn_id VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	parts JSON NOT NULL, 
	fate VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_drafts PRIMARY KEY (id), 
	CONSTRAINT fk_deskhand_drafts_conversation_id FOREIGN KEY(conversation_id) REFERENCES deskhand_conversations (id)
);
CREATE TABLE deskhand_edits (
	path VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	content BLOB, 
	replaces JSON NOT NULL, 
	CONSTRAINT pk_deskhand_edits PRIMARY KEY (path), 
	CONSTRAINT uq_deskhand_edits_number UNIQUE (number)
);
CREATE TABLE deskhand_erased (
	digest VARCHAR NOT NULL, 
	erased_at DATETIME NOT NULL, 
	erasure BIGINT NOT NULL, 
	CONSTRAINT pk_deskhand_erased PRIMARY KEY (digest)
);
CREATE TABLE deskhand_erasure_keys (
	"key" BLOB NOT NULL, 
	CONSTRAINT pk_deskhand_erasure_keys PRIMARY KEY ("key")
);
CREATE TABLE deskhand_events (
	conversation_id VARCHAR NOT NULL, 
	seq INTEGER NOT NULL, 
	author VARCHAR NOT NULL, 
	author_name VARCHAR, 
	visibility VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	parts JSON NOT NULL, 
	delivery_key VARCHAR, 
	turn_id VARCHAR, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_events PRIMARY KEY (conversation_id, seq), 
	CONSTRAINT fk_deskhand_events_conversation_id FOREIGN KEY(conversation_id) REFERENCES deskhand_conversations (id)
);
INSERT INTO "deskhand_events" VALUES('paid',1,'customer',NULL,'public','chat','Refund order 5003','[]',NULL,NULL,'2026-12-30 06:23:40.633888');
INSERT INTO "deskhand_events" VALUES('paid',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Store.

Shall I refund $1,200.00 for Laptop (order ORD-5003)?','[{"type": "confirm", "action": "3986ee15575d4beeb1ca881c9ac51309"}]',NULL,'5047d2a237a14ee78b3c1f2971837382','2026-12-30 06:23:40.799841');
INSERT INTO "deskhand_events" VALUES('paid',3,'customer',NULL,'public','chat','yes','[]',NULL,NULL,'2026-12-30 06:23:40.805369');
INSERT INTO "deskhand_events" VALUES('paid',4,'system',NULL,'private','chat','Pay refund 3986ee15: $1,200.00 for order ORD-5003.','[]',NULL,NULL,'2026-12-30 06:23:40.806002');
INSERT INTO "deskhand_events" VALUES('paid',5,'assistant',NULL,'public','chat','I''ve recorded your refund of $1,200.00 for Laptop (order ORD-5003). It''s pending: our team now has to pay it, and I''ll tell you when they have.','[{"type": "receipt", "action": "3986ee15575d4beeb1ca881c9ac51309"}]',NULL,'1972389685a849188f12f1535d80555f','2026-12-30 06:23:40.838906');
INSERT INTO "deskhand_events" VALUES('paid',6,'customer',NULL,'public','chat','5 stars','[]',NULL,NULL,'2026-12-30 06:23:40.851521');
INSERT INTO "deskhand_events" VALUES('paid',7,'assistant',NULL,'public','chat','Thank you. I''ve saved your feedback for the team.','[]',NULL,'64823a732d264611842a77d14b4d952d','2026-12-30 06:23:40.914075');
INSERT INTO "deskhand_events" VALUES('paid',8,'assistant',NULL,'public','chat','Your refund of $1,200.00 for order ORD-5003 has been paid.','[]',NULL,NULL,'2026-12-30 06:23:41.041904');
INSERT INTO "deskhand_events" VALUES('approval',1,'customer',NULL,'public','chat','Refund order 5006','[]',NULL,NULL,'2026-12-30 06:23:41.052883');
INSERT INTO "deskhand_events" VALUES('approval',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Store.

For this one I need a second check that it''s you.

What''s your PIN?','[{"type": "secret", "with_name": false}]',NULL,'677f608ff4b24a838dc4c17237966a44','2026-12-30 06:23:41.084446');
INSERT INTO "deskhand_events" VALUES('approval',3,'customer',NULL,'public','chat','[PIN]','[{"type": "proof", "way": "pin", "verdict": "right"}]',NULL,NULL,'2026-12-30 06:23:41.208412');
INSERT INTO "deskhand_events" VALUES('approval',4,'assistant',NULL,'public','chat','Thank you, María José O''Neill. You''re verified.

A member of staff will have to approve this.

Shall I refund $2,400.00 for 3 × Studio Monitor (order ORD-5006)?','[{"type": "confirm", "action": "3bbc9e3b74504c6a991662e1fcaca85d"}]',NULL,'ce6b16938a4c424ba70e3f3a8910fb3b','2026-12-30 06:23:41.217552');
INSERT INTO "deskhand_events" VALUES('approval',5,'customer',NULL,'public','chat','yes','[]',NULL,NULL,'2026-12-30 06:23:41.219943');
INSERT INTO "deskhand_events" VALUES('approval',6,'system',NULL,'private','chat','A request (3bbc9e3b) waits for approval. The order''s refunds would come to $2,400.00, and the limit is $2,000.00.','[]',NULL,NULL,'2026-12-30 06:23:41.220556');
INSERT INTO "deskhand_events" VALUES('approval',7,'assistant',NULL,'public','chat','I''ve passed your request to our team for approval. Nothing happens until they approve it, and I''ll tell you their answer within 3 days.','[{"type": "receipt", "action": "3bbc9e3b74504c6a991662e1fcaca85d"}]',NULL,'33a6568efa784aacaea68219c93eabea','2026-12-30 06:23:41.231608');
INSERT INTO "deskhand_events" VALUES('read-back',1,'customer',NULL,'public','chat','Refund order 5004','[]',NULL,NULL,'2026-12-30 06:23:41.243513');
INSERT INTO "deskhand_events" VALUES('read-back',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Store.

Shall I refund $75.00 for Keyboard (order ORD-5004)?','[{"type": "confirm", "action": "d466f8fa431049fb94793a5c8b801551"}]',NULL,'5cb332791bf94fde98ed3549dfb03ca3','2026-12-30 06:23:41.269461');
INSERT INTO "deskhand_events" VALUES('held',1,'customer',NULL,'public','chat','I was charged twice','[]',NULL,NULL,'2026-12-30 06:23:41.272023');
INSERT INTO "deskhand_events" VALUES('held',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Store.

I''ve passed this to our billing team as ticket TKT-1001.

They''ll reply here. What e-mail address can they use if you''ve left by then?','[]',NULL,'b5b846dc69084f58b229bcd39ad04d61','2026-12-30 06:23:41.291779');
INSERT INTO "deskhand_events" VALUES('held',3,'customer',NULL,'public','chat','I want a person','[]',NULL,NULL,'2026-12-30 06:23:41.295345');
INSERT INTO "deskhand_events" VALUES('held',4,'system',NULL,'private','chat','Nobody was online when this was queued.','[]',NULL,NULL,'2026-12-30 06:23:41.296057');
INSERT INTO "deskhand_events" VALUES('held',5,'assistant',NULL,'public','chat','Of course. I''ve passed this conversation to our billing team as ticket TKT-1001. You''re number 1 in the queue. Nobody is online right now: the team is back on Wednesday 30 December at 09:00 UTC.

If you give me an e-mail address, they can reach you after you''ve left.','[]',NULL,'b35bc0519ab544ec820a9f0a2b5d42e9','2026-12-30 06:23:41.315134');
INSERT INTO "deskhand_events" VALUES('held',6,'system',NULL,'private','chat','Sam took the conversation.','[]',NULL,NULL,'2026-12-30 06:23:41.316698');
INSERT INTO "deskhand_events" VALUES('held',7,'staff','Sam','public','chat','Let me look.','[]',NULL,NULL,'2026-12-30 06:23:41.316698');
INSERT INTO "deskhand_events" VALUES('queued',1,'customer',NULL,'public','chat','Quiero hablar con una persona','[{"type": "language", "code": "es"}]',NULL,NULL,'2026-12-30 06:23:43.750918');
INSERT INTO "deskhand_events" VALUES('queued',2,'assistant',NULL,'public','chat','Hola, soy el asistente automático de Acme Store.

Por supuesto. He pasado esta conversación a nuestro equipo de atención al cliente con el ticket TKT-1002. Tiene el número 1 en la lista de espera, y la espera aproximada es de 5 minutos.

Le responderán aquí. ¿A qué correo electrónico pueden escribirle si para entonces ya se ha ido?','[]',NULL,'df53c8cabe7a4380b48367dbda045082','2026-12-30 06:23:45.067754');
CREATE TABLE deskhand_feedback (
	id INTEGER NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	customer_id VARCHAR, 
	rating INTEGER, 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_feedback PRIMARY KEY (id), 
	CONSTRAINT fk_deskhand_feedback_conversation_id FOREIGN KEY(conversation_id) REFERENCES deskhand_conversations (id)
);
INSERT INTO "deskhand_feedback" VALUES(1,'paid','C-1002',5,'5 stars','2026-12-30 06:23:40.852425');
CREATE TABLE deskhand_food_orders (
	serial INTEGER NOT NULL, 
	number VARCHAR NOT NULL, 
	action_id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	customer_id VARCHAR, 
	name VARCHAR NOT NULL, 
	table_number INTEGER, 
	status VARCHAR NOT NULL, 
	lines JSON NOT NULL, 
	taken JSON NOT NULL, 
	tax BIGINT NOT NULL, 
	total BIGINT NOT NULL, 
	currency VARCHAR NOT NULL, 
	placed_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_food_orders PRIMARY KEY (serial), 
	CONSTRAINT fk_deskhand_food_orders_action_id FOREIGN KEY(action_id) REFERENCES deskhand_actions (id), 
	CONSTRAINT uq_deskhand_food_orders_number UNIQUE (number)
);
CREATE TABLE deskhand_gaps (
	id INTEGER NOT NULL, 
	status VARCHAR NOT NULL, 
	language VARCHAR NOT NULL, 
	embedder VARCHAR NOT NULL, 
	vector BLOB NOT NULL, 
	article VARCHAR, 
	topic VARCHAR, 
	closed_by VARCHAR, 
	closed_at DATETIME, 
	CONSTRAINT pk_deskhand_gaps PRIMARY KEY (id)
);
CREATE TABLE deskhand_help_desks (
	account VARCHAR NOT NULL, 
	cursor VARCHAR NOT NULL, 
	CONSTRAINT pk_deskhand_help_desks PRIMARY KEY (account)
);
CREATE TABLE deskhand_jobs (
	id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	record_id VARCHAR NOT NULL, 
	due_at DATETIME, 
	attempts INTEGER NOT NULL, 
	lease VARCHAR, 
	last_error VARCHAR, 
	created_at DATETIME, 
	CONSTRAINT pk_deskhand_jobs PRIMARY KEY (id)
);
CREATE TABLE deskhand_letters (
	id VARCHAR NOT NULL, 
	recipient VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_deskhand_letters PRIMARY KEY (id)
);
CREATE TABLE deskhand_links (
	digest VARCHAR NOT NULL, 
	action_id VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_links PRIMARY KEY (digest), 
	CONSTRAINT fk_deskhand_links_action_id FOREIGN KEY(action_id) REFERENCES deskhand_actions (id)
);
CREATE TABLE deskhand_mails (
	number INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	is_ours BOOLEAN NOT NULL, 
	address VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	message_id VARCHAR, 
	rally INTEGER NOT NULL, 
	first_seq INTEGER, 
	last_seq INTEGER, 
	CONSTRAINT pk_deskhand_mails PRIMARY KEY (number), 
	CONSTRAINT uq_deskhand_mails_id UNIQUE (id)
);
CREATE TABLE deskhand_menu (
	"key" VARCHAR NOT NULL, 
	place INTEGER NOT NULL, 
	edition VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	price BIGINT NOT NULL, 
	currency VARCHAR NOT NULL, 
	stock INTEGER, 
	aliases JSON NOT NULL, 
	option_groups JSON NOT NULL, 
	option_of VARCHAR NOT NULL, 
	is_required BOOLEAN NOT NULL, 
	takes_one BOOLEAN NOT NULL, 
	section VARCHAR NOT NULL, 
	description TEXT NOT NULL, 
	allergens VARCHAR NOT NULL, 
	CONSTRAINT pk_deskhand_menu PRIMARY KEY ("key")
);
CREATE TABLE deskhand_mirrored (
	account VARCHAR NOT NULL, 
	ticket_id VARCHAR NOT NULL, 
	remote_id VARCHAR, 
	follows VARCHAR, 
	is_closed BOOLEAN NOT NULL, 
	status VARCHAR NOT NULL, 
	priority VARCHAR NOT NULL, 
	sent_seq INTEGER NOT NULL, 
	additions JSON NOT NULL, 
	parcel JSON, 
	CONSTRAINT pk_deskhand_mirrored PRIMARY KEY (account, ticket_id), 
	CONSTRAINT fk_deskhand_mirrored_ticket_id FOREIGN KEY(ticket_id) REFERENCES deskhand_tickets (id)
);
CREATE TABLE deskhand_modes (
	channel VARCHAR NOT NULL, 
	mode VARCHAR NOT NULL, 
	CONSTRAINT pk_deskhand_modes PRIMARY KEY (channel)
);
CREATE TABLE deskhand_orders (
	number VARCHAR NOT NULL, 
	customer_id VARCHAR, 
	email VARCHAR, 
	status VARCHAR NOT NULL, 
	currency VARCHAR NOT NULL, 
	total BIGINT NOT NULL, 
	shipping BIGINT NOT NULL, 
	refunded BIGINT NOT NULL, 
	paid BOOLEAN NOT NULL, 
	lines JSON NOT NULL, 
	tracking VARCHAR, 
	address VARCHAR, 
	new_address VARCHAR, 
	placed_at DATETIME NOT NULL, 
	shipped_at DATETIME, 
	delivered_at DATETIME, 
	payment VARCHAR, 
	CONSTRAINT pk_deskhand_orders PRIMARY KEY (number)
);
INSERT INTO "deskhand_orders" VALUES('ORD-5001','C-1001',NULL,'shipped','USD',4999,0,0,1,'[{"name": "Widget Pro", "quantity": 1, "price": 4999, "sku": "", "type": "", "discount": 0}]','TRK-88421',NULL,NULL,'2026-12-22 06:23:36.492225',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5002','C-1002',NULL,'delivered','USD',2500,0,0,1,'[{"name": "Mouse", "quantity": 1, "price": 2500, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-11-15 06:23:36.492225',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5003','C-1002',NULL,'delivered','USD',120000,0,0,1,'[{"name": "Laptop", "quantity": 1, "price": 120000, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-20 06:23:36.492225',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5004','C-1003',NULL,'delivered','USD',7500,0,0,1,'[{"name": "Keyboard", "quantity": 1, "price": 7500, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-25 06:23:36.492225',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5005','C-1004',NULL,'delivered','USD',180000,0,0,1,'[{"name": "Camera", "quantity": 1, "price": 180000, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-18 06:23:36.492225',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5006','C-1004',NULL,'delivered','USD',240000,0,0,1,'[{"name": "Studio Monitor", "quantity": 3, "price": 80000, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-21 06:23:36.492225',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5007','C-1004',NULL,'delivered','USD',24000,0,0,1,'[{"name": "Office Chair", "quantity": 1, "price": 24000, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-23 06:23:36.492225',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5008','C-1004',NULL,'placed','USD',5300,0,0,1,'[{"name": "Desk Lamp", "quantity": 1, "price": 3500, "sku": "", "type": "", "discount": 0}, {"name": "USB Cable", "quantity": 2, "price": 900, "sku": "", "type": "", "discount": 0}]',NULL,'7 Quay Street, Portland, ME 04101',NULL,'2026-12-29 06:23:36.492225',NULL,NULL,NULL);
CREATE TABLE deskhand_pins (
	customer_id VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	CONSTRAINT pk_deskhand_pins PRIMARY KEY (customer_id)
);
INSERT INTO "deskhand_pins" VALUES('C-1002','$argon2id$v=19$m=19456,t=2,p=1$gtuqRb/hv49g4RekSCflVA$OozaC6U3P4K0PNLx7nHP5dTd1nyOZ0qwfDx2doQmwmo');
INSERT INTO "deskhand_pins" VALUES('C-1003','$argon2id$v=19$m=19456,t=2,p=1$H2JF2IJcMuPNx2RCx2H9og$OToB1QAm+8ceFAzXMdv43+jXgRJLvyiqDIzN7l0Z+Fs');
INSERT INTO "deskhand_pins" VALUES('C-1004','$argon2id$v=19$m=19456,t=2,p=1$VaJjT/wD521zHEwp5GQK2Q$+ocmhipIRGgAtRi6eFA/MggtZUVDgfh78QErV4KUrT0');
CREATE TABLE deskhand_presence (
	staff VARCHAR NOT NULL, 
	seen_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_presence PRIMARY KEY (staff)
);
INSERT INTO "deskhand_presence" VALUES('Sam','2026-12-30 06:23:41.316698');
CREATE TABLE deskhand_products (
	sku VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	variant VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	tags VARCHAR NOT NULL, 
	description TEXT NOT NULL, 
	price BIGINT NOT NULL, 
	currency VARCHAR NOT NULL, 
	stock INTEGER, 
	name_terms TEXT NOT NULL, 
	other_terms TEXT NOT NULL, 
	CONSTRAINT pk_deskhand_products PRIMARY KEY (sku)
);
INSERT INTO "deskhand_products" VALUES('LAP-1','Laptop','','computer','','A light 14-inch notebook.',120000,'USD',4,' laptop comput ',' light 14 inch notebook ');
INSERT INTO "deskhand_products" VALUES('TAB-1','Tablet','','computer','','',45000,'USD',7,' tablet comput ','  ');
INSERT INTO "deskhand_products" VALUES('MON-1','Studio Monitor','','display','','A 27-inch screen.',80000,'USD',5,' studio monitor display ',' 27 inch screen ');
INSERT INTO "deskhand_products" VALUES('MOU-1','Mouse','','accessory','','Wireless and quiet.',2500,'USD',40,' mous accessori ',' wireless quiet ');
INSERT INTO "deskhand_products" VALUES('KEY-1','Keyboard','','accessory','','Mechanical and wireless.',7500,'USD',12,' keyboard accessori ',' mechan wireless ');
INSERT INTO "deskhand_products" VALUES('USB-1','USB Cable','','accessory','','',900,'USD',NULL,' usb cabl accessori ','  ');
INSERT INTO "deskhand_products" VALUES('HEA-1','Headphones','','accessory','','',12000,'USD',0,' headphon accessori ','  ');
INSERT INTO "deskhand_products" VALUES('WID-1','Widget Pro','','gadget','','',4999,'USD',25,' widget pro gadget ','  ');
INSERT INTO "deskhand_products" VALUES('CAM-1','Camera','','gadget','','',180000,'USD',2,' camera gadget ','  ');
INSERT INTO "deskhand_products" VALUES('CHA-1','Office Chair','','furniture','','',24000,'USD',6,' offic chair furnitur ','  ');
INSERT INTO "deskhand_products" VALUES('LAM-1','Desk Lamp','','lighting','','',3500,'USD',18,' desk lamp light ','  ');
INSERT INTO "deskhand_products" VALUES('GIF-1','Gift Card','','gift card','','',5000,'USD',NULL,' gift card ','  ');
CREATE TABLE deskhand_quotations (
	id INTEGER NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	whose VARCHAR, 
	place VARCHAR NOT NULL, 
	path VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_deskhand_quotations PRIMARY KEY (id)
);
CREATE TABLE deskhand_refunds (
	id VARCHAR NOT NULL, 
	order_number VARCHAR NOT NULL, 
	customer_id VARCHAR NOT NULL, 
	stage VARCHAR NOT NULL, 
	amount BIGINT NOT NULL, 
	currency VARCHAR NOT NULL, 
	units JSON NOT NULL, 
	items VARCHAR NOT NULL, 
	reason VARCHAR, 
	refunded_elsewhere BIGINT NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	payment VARCHAR, 
	reference VARCHAR, 
	note VARCHAR, 
	CONSTRAINT pk_deskhand_refunds PRIMARY KEY (id), 
	CONSTRAINT fk_deskhand_refunds_id FOREIGN KEY(id) REFERENCES deskhand_actions (id)
);
INSERT INTO "deskhand_refunds" VALUES('3986ee15575d4beeb1ca881c9ac51309','ORD-5003','C-1002','done',120000,'USD','{"Laptop": 1}','Laptop',NULL,0,'2026-12-30 06:23:40.806002','2026-12-30 06:23:41.038688',NULL,NULL,NULL);
CREATE TABLE deskhand_reviews (
	conversation_id VARCHAR NOT NULL, 
	answered_seq INTEGER NOT NULL, 
	is_thanks BOOLEAN NOT NULL, 
	gap_id INTEGER, 
	asked_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_reviews PRIMARY KEY (conversation_id, answered_seq), 
	CONSTRAINT fk_deskhand_reviews_conversation_id FOREIGN KEY(conversation_id) REFERENCES deskhand_conversations (id), 
	CONSTRAINT fk_deskhand_reviews_gap_id FOREIGN KEY(gap_id) REFERENCES deskhand_gaps (id)
);
CREATE TABLE deskhand_saved_replies (
	id INTEGER NOT NULL, 
	title VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_deskhand_saved_replies PRIMARY KEY (id)
);
CREATE TABLE deskhand_sessions (
	digest VARCHAR NOT NULL, 
	login VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_sessions PRIMARY KEY (digest), 
	CONSTRAINT fk_deskhand_sessions_login FOREIGN KEY(login) REFERENCES deskhand_accounts (login)
);
CREATE TABLE deskhand_shopify_addresses (
	email VARCHAR NOT NULL, 
	customer_id VARCHAR NOT NULL, 
	CONSTRAINT pk_deskhand_shopify_addresses PRIMARY KEY (email)
);
CREATE TABLE deskhand_shopify_rounds (
	store VARCHAR NOT NULL, 
	began_at DATETIME NOT NULL, 
	cursor VARCHAR, 
	is_over BOOLEAN NOT NULL, 
	has_been_whole BOOLEAN NOT NULL, 
	CONSTRAINT pk_deskhand_shopify_rounds PRIMARY KEY (store)
);
CREATE TABLE deskhand_shopify_variants (
	id VARCHAR NOT NULL, 
	sku VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	variant VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	tags VARCHAR NOT NULL, 
	description TEXT NOT NULL, 
	price BIGINT NOT NULL, 
	currency VARCHAR NOT NULL, 
	stock INTEGER, 
	name_terms TEXT NOT NULL, 
	other_terms TEXT NOT NULL, 
	copied_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_shopify_variants PRIMARY KEY (id)
);
CREATE TABLE deskhand_spending (
	day DATE NOT NULL, 
	model VARCHAR NOT NULL, 
	model_calls INTEGER NOT NULL, 
	input_tokens BIGINT NOT NULL, 
	output_tokens BIGINT NOT NULL, 
	cost_micros BIGINT NOT NULL, 
	CONSTRAINT pk_deskhand_spending PRIMARY KEY (day, model)
);
CREATE TABLE deskhand_ticket_notes (
	id INTEGER NOT NULL, 
	ticket_id VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	author VARCHAR, 
	CONSTRAINT pk_deskhand_ticket_notes PRIMARY KEY (id), 
	CONSTRAINT fk_deskhand_ticket_notes_ticket_id FOREIGN KEY(ticket_id) REFERENCES deskhand_tickets (id)
);
INSERT INTO "deskhand_ticket_notes" VALUES(1,'TKT-1001','Problem: I was charged twice. The customer asked for a person. Latest message: “I want a person”','2026-12-30 06:23:41.296057',NULL);
CREATE TABLE deskhand_tickets (
	id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	status VARCHAR NOT NULL, 
	priority VARCHAR NOT NULL, 
	team VARCHAR, 
	topic VARCHAR, 
	summary TEXT NOT NULL, 
	customer_id VARCHAR, 
	contact VARCHAR, 
	conversation_id VARCHAR, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	assignee VARCHAR, 
	CONSTRAINT pk_deskhand_tickets PRIMARY KEY (id), 
	CONSTRAINT fk_deskhand_tickets_conversation_id FOREIGN KEY(conversation_id) REFERENCES deskhand_conversations (id), 
	CONSTRAINT uq_deskhand_tickets_number UNIQUE (number)
);
INSERT INTO "deskhand_tickets" VALUES('TKT-1001',1001,'open','high','billing','wrong_charge','Problem: I was charged twice.',NULL,NULL,'held','2026-12-30 06:23:41.272522','2026-12-30 06:23:41.316698','Sam');
INSERT INTO "deskhand_tickets" VALUES('TKT-1002',1002,'open','medium','support',NULL,'Problem: not described yet. The customer asked for a person. Latest message: “Quiero hablar con una persona”',NULL,NULL,'queued','2026-12-30 06:23:43.751544','2026-12-30 06:23:43.751544',NULL);
CREATE TABLE deskhand_turns (
	conversation_id VARCHAR NOT NULL, 
	answered_seq INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	outcome VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	phase VARCHAR NOT NULL, 
	topic VARCHAR, 
	confidence FLOAT, 
	sources JSON NOT NULL, 
	actions JSON NOT NULL, 
	decisions JSON NOT NULL, 
	brain VARCHAR, 
	model_calls INTEGER NOT NULL, 
	input_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	cost_micros INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_turns PRIMARY KEY (conversation_id, answered_seq), 
	CONSTRAINT fk_deskhand_turns_conversation_id FOREIGN KEY(conversation_id) REFERENCES deskhand_conversations (id)
);
INSERT INTO "deskhand_turns" VALUES('paid',1,'5047d2a237a14ee78b3c1f2971837382','ask','billing','resolve','general',9.03592935064322921867e-01,'[]','[{"tool": "refund_order", "status": "awaiting_customer", "arguments": {"order": "ORD-5003"}, "result": null}]','["local: tool (topic general 0.90, tool refund_order 1.10, article returns.md 0.70)", "gate: refund_order needs a yes"]','local',0,0,0,0,'2026-12-30 06:23:40.799753');
INSERT INTO "deskhand_turns" VALUES('paid',3,'1972389685a849188f12f1535d80555f','answer','billing','resolve',NULL,NULL,'[]','[{"tool": "refund_order", "status": "pending", "arguments": {"order": "ORD-5003"}, "result": {"order": "ORD-5003", "amount": "1200.00", "currency": "USD", "status": "pending"}}]','["settle: yes to refund_order", "gate: refund_order is pending"]',NULL,0,0,0,0,'2026-12-30 06:23:40.838865');
INSERT INTO "deskhand_turns" VALUES('paid',6,'64823a732d264611842a77d14b4d952d','answer','billing','resolve','general',3.70602038609299088561e-03,'[]','[{"tool": "take_feedback", "status": "done", "arguments": {"comment": "5 stars", "rating": 5}, "result": null}]','["local: tool (topic general 0.00 (unsure), tool take_feedback 0.93, article returns.md 0.00)", "gate: take_feedback is done"]','local',0,0,0,0,'2026-12-30 06:23:40.914035');
INSERT INTO "deskhand_turns" VALUES('approval',1,'677f608ff4b24a838dc4c17237966a44','ask','billing','resolve','general',8.97237001681286394649e-01,'[]','[{"tool": "refund_order", "status": "awaiting_customer", "arguments": {"order": "ORD-5006"}, "result": null}]','["local: tool (topic general 0.90, tool refund_order 1.10, article returns.md 0.58)", "gate: refund_order needs proof of identity"]','local',0,0,0,0,'2026-12-30 06:23:41.084355');
INSERT INTO "deskhand_turns" VALUES('approval',3,'ce6b16938a4c424ba70e3f3a8910fb3b','ask','billing','resolve',NULL,NULL,'[]','[{"tool": "refund_order", "status": "awaiting_customer", "arguments": {"order": "ORD-5006"}, "result": null}]','["identity: pin is right", "gate: refund_order needs a yes"]',NULL,0,0,0,0,'2026-12-30 06:23:41.217457');
INSERT INTO "deskhand_turns" VALUES('approval',5,'33a6568efa784aacaea68219c93eabea','route','billing','resolve',NULL,NULL,'[]','[{"tool": "refund_order", "status": "awaiting_staff", "arguments": {"order": "ORD-5006"}, "result": null}]','["settle: yes to refund_order", "gate: refund_order needs approval"]',NULL,0,0,0,0,'2026-12-30 06:23:41.231567');
INSERT INTO "deskhand_turns" VALUES('read-back',1,'5cb332791bf94fde98ed3549dfb03ca3','ask','billing','resolve','general',9.14857976819476337304e-01,'[]','[{"tool": "refund_order", "status": "awaiting_customer", "arguments": {"order": "ORD-5004"}, "result": null}]','["local: tool (topic general 0.91, tool refund_order 1.10, article returns.md 0.70)", "gate: refund_order needs a yes"]','local',0,0,0,0,'2026-12-30 06:23:41.269378');
INSERT INTO "deskhand_turns" VALUES('held',1,'b5b846dc69084f58b229bcd39ad04d61','route','lead','resolve','wrong_charge',0.999963916143236,'[]','[{"tool": "open_ticket", "status": "done", "arguments": {"summary": "I was charged twice"}, "result": {"id": "TKT-1001", "team": "billing", "priority": "high"}}]','["local: topic (topic wrong_charge 1.00, article changing-an-order.md 0.02)", "gate: open_ticket is done"]','local',0,0,0,0,'2026-12-30 06:23:41.291712');
INSERT INTO "deskhand_turns" VALUES('held',3,'b35bc0519ab544ec820a9f0a2b5d42e9','escalate','lead','escalate','general',4.91526545424103913917e-02,'[]','[]','["local: unknown (cues person, topic general 0.05 (unsure))", "hand over: person"]','local',0,0,0,0,'2026-12-30 06:23:41.315084');
INSERT INTO "deskhand_turns" VALUES('queued',1,'df53c8cabe7a4380b48367dbda045082','escalate','lead','escalate','break_in',6.0520303371708117357e-01,'[]','[]','["local: unknown (cues person, topic break_in 0.61 (unsure))", "hand over: person"]','local',0,0,0,0,'2026-12-30 06:23:45.067692');
CREATE TABLE deskhand_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT deskhand_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "deskhand_version" VALUES('0001');
CREATE TABLE deskhand_visits (
	digest VARCHAR NOT NULL, 
	conversation_id VARCHAR NOT NULL, 
	caller VARCHAR, 
	roles JSON NOT NULL, 
	table_number INTEGER, 
	language VARCHAR, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_visits PRIMARY KEY (digest)
);
CREATE INDEX ix_deskhand_attachments_conversation_id ON deskhand_attachments (conversation_id);
CREATE INDEX ix_deskhand_attempts_made_at ON deskhand_attempts (made_at);
CREATE INDEX ix_deskhand_audit_conversation_id ON deskhand_audit (conversation_id) WHERE conversation_id IS NOT NULL;
CREATE INDEX ix_deskhand_audit_erased_in ON deskhand_audit (erased_in) WHERE erased_in IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_alert ON deskhand_conversations (alert) WHERE alert IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_flagged ON deskhand_conversations (updated_at, id) WHERE alert IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_held ON deskhand_conversations (assignee, status, updated_at, id) WHERE assignee IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_latest ON deskhand_conversations (status, updated_at, id);
CREATE INDEX ix_deskhand_conversations_lease_until ON deskhand_conversations (lease_until) WHERE lease_until IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_overdue_at ON deskhand_conversations (overdue_at) WHERE overdue_at IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_owner ON deskhand_conversations (owner, updated_at) WHERE owner IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_queue ON deskhand_conversations (queue_rank, queued_at, id) WHERE queue_rank IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_resolved_at ON deskhand_conversations (resolved_at) WHERE resolved_at IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_status_queued_at ON deskhand_conversations (status, queued_at);
CREATE INDEX ix_deskhand_conversations_unread_since ON deskhand_conversations (unread_since) WHERE unread_since IS NOT NULL;
CREATE INDEX ix_deskhand_conversations_verified_as ON deskhand_conversations (verified_as, updated_at) WHERE verified_as IS NOT NULL;
CREATE INDEX ix_deskhand_customers_email ON deskhand_customers (email);
CREATE INDEX ix_deskhand_customers_name_key ON deskhand_customers (name_key);
CREATE INDEX ix_deskhand_gaps_status ON deskhand_gaps (status);
CREATE INDEX ix_deskhand_jobs_due_at ON deskhand_jobs (due_at);
CREATE INDEX ix_deskhand_mails_conversation_id ON deskhand_mails (conversation_id);
CREATE INDEX ix_deskhand_orders_customer_id ON deskhand_orders (customer_id);
CREATE INDEX ix_deskhand_orders_email ON deskhand_orders (email);
CREATE INDEX ix_deskhand_products_name ON deskhand_products (name);
CREATE INDEX ix_deskhand_shopify_addresses_customer_id ON deskhand_shopify_addresses (customer_id);
CREATE INDEX ix_deskhand_visits_expires_at ON deskhand_visits (expires_at);
CREATE INDEX ix_deskhand_actions_conversation_id ON deskhand_actions (conversation_id);
CREATE INDEX ix_deskhand_actions_customer_id ON deskhand_actions (customer_id);
CREATE INDEX ix_deskhand_actions_status ON deskhand_actions (status);
CREATE INDEX ix_deskhand_drafts_conversation_id ON deskhand_drafts (conversation_id);
CREATE INDEX ix_deskhand_drafts_fate_created_at ON deskhand_drafts (fate, created_at);
CREATE UNIQUE INDEX ix_deskhand_events_delivery_key ON deskhand_events (delivery_key, conversation_id) WHERE delivery_key IS NOT NULL;
CREATE INDEX ix_deskhand_feedback_conversation_id ON deskhand_feedback (conversation_id);
CREATE INDEX ix_deskhand_reviews_gap_id ON deskhand_reviews (gap_id, asked_at) WHERE gap_id IS NOT NULL;
CREATE INDEX ix_deskhand_sessions_login ON deskhand_sessions (login);
CREATE INDEX ix_deskhand_tickets_by_priority ON deskhand_tickets (status, priority, created_at, id);
CREATE INDEX ix_deskhand_tickets_by_team ON deskhand_tickets (team, status, priority, created_at, id);
CREATE INDEX ix_deskhand_tickets_contact ON deskhand_tickets (contact) WHERE contact IS NOT NULL;
CREATE INDEX ix_deskhand_tickets_conversation_id ON deskhand_tickets (conversation_id);
CREATE INDEX ix_deskhand_tickets_customer_id ON deskhand_tickets (customer_id);
CREATE INDEX ix_deskhand_tickets_held ON deskhand_tickets (assignee, status, priority, created_at, id) WHERE assignee IS NOT NULL;
CREATE INDEX ix_deskhand_tickets_latest ON deskhand_tickets (created_at, id);
CREATE INDEX ix_deskhand_tickets_routed ON deskhand_tickets (status, priority, created_at, conversation_id) WHERE conversation_id IS NOT NULL;
CREATE INDEX ix_deskhand_tickets_status ON deskhand_tickets (status);
CREATE INDEX ix_deskhand_food_orders_action_id ON deskhand_food_orders (action_id);
CREATE INDEX ix_deskhand_food_orders_conversation_id ON deskhand_food_orders (conversation_id);
CREATE INDEX ix_deskhand_food_orders_customer_id ON deskhand_food_orders (customer_id);
CREATE INDEX ix_deskhand_food_orders_status ON deskhand_food_orders (status);
CREATE INDEX ix_deskhand_links_expires_at ON deskhand_links (expires_at);
CREATE INDEX ix_deskhand_mirrored_account_is_closed ON deskhand_mirrored (account, is_closed);
CREATE INDEX ix_deskhand_mirrored_remote_id ON deskhand_mirrored (remote_id);
CREATE INDEX ix_deskhand_refunds_customer_id ON deskhand_refunds (customer_id);
CREATE INDEX ix_deskhand_refunds_order_number ON deskhand_refunds (order_number);
CREATE INDEX ix_deskhand_refunds_stage ON deskhand_refunds (stage);
CREATE INDEX ix_deskhand_ticket_notes_ticket_id ON deskhand_ticket_notes (ticket_id);
COMMIT;