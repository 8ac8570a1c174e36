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
INSERT INTO "deskhand_accounts" VALUES('sam','Sam','admin','$argon2id$v=19$m=19456,t=2,p=1$2C5HynjPZtZzEquiH3x0Vg$yXBlAYjP6Y9JRUptWm2fWK0Lgsd3KI4lWEikkjZhktU',NULL,NULL,'2026-12-30 07:38:52.010053');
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
INSERT INTO "deskhand_actions" VALUES('791665bd041b4b7aa0e82899b52a2d91','paid','C-1002','refund_order','done','{"order": "ORD-5003"}','{"facts": {"order": "ORD-5003", "amount": {"minor": 120000, "currency": "USD"}, "items": [["Laptop", null]], "units": {"Laptop": 1}, "reason": null, "return_first": false, "undispatched": false, "cancels": false, "refunded_elsewhere": 0}, "read_back": "Shall I refund $1,200.00 for Laptop (order ORD-5003)?"}','{"order": "ORD-5003", "amount": "1200.00", "currency": "USD", "status": "pending"}','ORD-5003',120000,'USD',NULL,NULL,'2026-12-30 07:38:55.499336','2026-12-30 07:38:55.752081');
INSERT INTO "deskhand_actions" VALUES('0c917e2ab05e462e8363a51fb9cd354b','paid','C-1002','take_feedback','done','{"comment": "5 stars", "rating": 5}','null','null',NULL,NULL,NULL,NULL,NULL,'2026-12-30 07:38:55.694997','2026-12-30 07:38:55.747251');
INSERT INTO "deskhand_actions" VALUES('eb0943ab968a4d4cb609e22ebd50da43','approval','C-1004','refund_order','awaiting_staff','{"order": "ORD-5006"}','{"facts": {"order": "ORD-5006", "amount": {"minor": 240000, "currency": "USD"}, "items": [["Studio Monitor", 3]], "units": {"Studio Monitor": 3}, "reason": null, "return_first": false, "undispatched": false, "cancels": false, "refunded_elsewhere": 0}, "read_back": "Shall I refund $2,400.00 for 3 \u00d7 Studio Monitor (order ORD-5006)?"}','null','ORD-5006',240000,'USD','The order''s refunds would come to $2,400.00, and the limit is $2,000.00.','2027-01-02 07:38:55.995486','2026-12-30 07:38:55.985727','2026-12-30 07:38:55.995486');
INSERT INTO "deskhand_actions" VALUES('c00097bc5c804bbf83396967db31f79c','read-back','C-1003','refund_order','awaiting_customer','{"order": "ORD-5004"}','{"facts": {"order": "ORD-5004", "amount": {"minor": 7500, "currency": "USD"}, "items": [["Keyboard", null]], "units": {"Keyboard": 1}, "reason": null, "return_first": false, "undispatched": false, "cancels": false, "refunded_elsewhere": 0}, "read_back": "Shall I refund $75.00 for Keyboard (order ORD-5004)?"}','null','ORD-5004',7500,'USD',NULL,NULL,'2026-12-30 07:38:56.017005','2026-12-30 07:38:56.033526');
INSERT INTO "deskhand_actions" VALUES('6ea9992a75674dad9d33e1e0af412d99','held',NULL,'open_ticket','done','{"summary": "I was charged twice"}','null','{"id": "TKT-1001", "team": "billing", "priority": "high"}',NULL,NULL,NULL,NULL,NULL,'2026-12-30 07:38:56.036220','2026-12-30 07:38:56.051748');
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
INSERT INTO "deskhand_audit" VALUES(1,'2026-12-30 07:38:52.010584','account_added','staff:setup',NULL,NULL,NULL,NULL,'Sam',NULL,NULL,'admin','89573a84e2ea42f8fc053a3d46e5e228','188b035915065c9c88efb939fd32e09a8ac19b68807c37a4931fdf4a5fc1b05a','a03f78a6dfbd5f3cbba0264ac1a9ea3928a7bf99c48c6227806591bbc108ab27',NULL);
INSERT INTO "deskhand_audit" VALUES(2,'2026-12-30 07:38:55.650343','asked','customer','791665bd041b4b7aa0e82899b52a2d91','refund_order','paid','C-1002','ORD-5003',120000,'USD',NULL,'d6daefad90a187dc517a9b6c7c70fa64','90a6002b6b5cc7925492a24f709c76b6fe9c6290b592141c89c548f4e30be54c','205c1fa12d62a50e978b0f3919b47bae5cb5a2b4f79d1e55b85b0daf905f95ec',NULL);
INSERT INTO "deskhand_audit" VALUES(3,'2026-12-30 07:38:55.675209','confirmed','customer','791665bd041b4b7aa0e82899b52a2d91','refund_order','paid','C-1002','ORD-5003',120000,'USD',NULL,'7201ce88b37086149e2810390315dbd1','c85e20dffb06414d1f6d7644fa6d455f386d27d20ad9b6cdf9baeb165c5b770e','67ac9d5b8df1b3523232761380a14d35c0ae1e7ef0e806f61ac3063ac9a93b0f',NULL);
INSERT INTO "deskhand_audit" VALUES(4,'2026-12-30 07:38:55.681390','pending','desk','791665bd041b4b7aa0e82899b52a2d91','refund_order','paid','C-1002','ORD-5003',120000,'USD',NULL,'82494c27cde5f3fbd1d9c0ad2f4c39bf','914b8fe14cb50254cc0760a894c69b4d71deceb6270209c2ee6d4142413f1125','7c2839a6e20402d68e94186671c7d5b8746dd4e7fb1931d9c65726f64c5f1ffd',NULL);
INSERT INTO "deskhand_audit" VALUES(5,'2026-12-30 07:38:55.745898','asked','customer','0c917e2ab05e462e8363a51fb9cd354b','take_feedback','paid','C-1002',NULL,NULL,NULL,NULL,'d87a2733c78a3577be2700f9446dc28f','68c391bde74ed578f04eef07bb2efc240dce52c1bb74c47c64af6f71529dce2e','b2095a4ca8b873f3dc10844b1a4c91fd5551b545f8d535db3b23f62c18b199c5',NULL);
INSERT INTO "deskhand_audit" VALUES(6,'2026-12-30 07:38:55.747251','done','desk','0c917e2ab05e462e8363a51fb9cd354b','take_feedback','paid','C-1002',NULL,NULL,NULL,NULL,'092f7288a190a0e27da8d47c44e0b626','986a1cb2d43af5d34e3cb2fbfbe818647cbcbaee59f9121ec73885a20bf84618','ec9a581457f74edebba92b92c08f6bed0a3298f58a1642903e8f7fe93b1e23db',NULL);
INSERT INTO "deskhand_audit" VALUES(7,'2026-12-30 07:38:55.752081','paid','staff:Sam','791665bd041b4b7aa0e82899b52a2d91','refund_order','paid','C-1002','ORD-5003',120000,'USD',NULL,'67816723862beb8009d26db51bb2ccc3','8ca0dbafb34b220e8be3b947ca8c1065d8737f980e79b8d9cfca0d8fd10aa58c','6bcb389b411af144603e78530397dcba1df67abd63051676f55e2bdd4f1e3fbf',NULL);
INSERT INTO "deskhand_audit" VALUES(8,'2026-12-30 07:38:55.982416','verified','customer',NULL,NULL,'approval','C-1004',NULL,NULL,NULL,'pin.right','0118b5f9f469ae1b53bec082197c8cc9','74a4f21715812609bdee19d72120cb0ccade8646a1b036216ccac2bc530e0cf0','50a80349fb2406d144372e97475d98bf97390664050c7bb7993ae2a4852e618a',NULL);
INSERT INTO "deskhand_audit" VALUES(9,'2026-12-30 07:38:55.992651','asked','customer','eb0943ab968a4d4cb609e22ebd50da43','refund_order','approval','C-1004','ORD-5006',240000,'USD',NULL,'4bf7c0b7791057d5167b396e4ff3d858','b31b7c6a89317b0b72dccc5c5af42a77a338c50e3b31faaa23c9428a47a83be7','c893d2089842398f2da3a1dda8fb45f690b7f244c3d94f7e743618b91124e4a1',NULL);
INSERT INTO "deskhand_audit" VALUES(10,'2026-12-30 07:38:56.001648','confirmed','customer','eb0943ab968a4d4cb609e22ebd50da43','refund_order','approval','C-1004','ORD-5006',240000,'USD',NULL,'7fdfb5ea67c8355f5aa66e826bda4807','2c5764a21ebcca4a7550cb43aca7d37c90786d07153971cd81a553cb876319dd','0ffb4e9db3b5cbb20a5c45000f57a6bfcc4f608f1aa024d7757ab86d5376fa6e',NULL);
INSERT INTO "deskhand_audit" VALUES(11,'2026-12-30 07:38:55.995486','awaiting_staff','desk','eb0943ab968a4d4cb609e22ebd50da43','refund_order','approval','C-1004','ORD-5006',240000,'USD','why.above','d27259aae675517a2e308552561dc309','c7ff26e5079e79c5c352ff128f108b081af49b7fc5731b6652052f0320da6510','50fa97469479edc528fb1bb2434cb8ff2ad19f7785a5057e0a4b26b9bb15c0de',NULL);
INSERT INTO "deskhand_audit" VALUES(12,'2026-12-30 07:38:56.033526','asked','customer','c00097bc5c804bbf83396967db31f79c','refund_order','read-back','C-1003','ORD-5004',7500,'USD',NULL,'c116f837bc8acc76749613be0c4e51e7','09cdb2c3a2118c7f0998ae0bd1198dc417a11b8aa4f873196bc34f571cee8527','7ee735d3dfe116fdb64c603c3d6cb3cc68f19831fef60937d8051c39505f6359',NULL);
INSERT INTO "deskhand_audit" VALUES(13,'2026-12-30 07:38:56.047631','asked','customer','6ea9992a75674dad9d33e1e0af412d99','open_ticket','held',NULL,NULL,NULL,NULL,NULL,'a81764c24f39f8be7a2e3bbb55e61376','4baf42c9574bfe38c7ec26adebca602c8325d15ace044ca3050982a6581cee62','1c88aafcd893b967ecacae159c83662ac8fa9013e5b1fabb54ee984cafd8d596',NULL);
INSERT INTO "deskhand_audit" VALUES(14,'2026-12-30 07:38:56.051748','done','desk','6ea9992a75674dad9d33e1e0af412d99','open_ticket','held',NULL,NULL,NULL,NULL,NULL,'327209d5a0145d6ad93f259ce09426e4','56cd1b7897c1eea7461a3e2ab9f3d5d18f4c57b7c5da2881d44151330c9a1878','7caeff0065c527b2a8e50f23b6043ae7e3987437411b32a75a310d1a1dcbbae2',NULL);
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
INSERT INTO "deskhand_conversations" VALUES('paid','C-1002','chat','bot','resolve','{"customer": "C-1002", "language": "en", "agent": "billing", "opening": "Refund order 5003", "case": {"problems": ["5 stars"], "records": ["ORD-5003"], "latest": "5 stars"}, "last_call": {"tool": "take_feedback", "arguments": {"comment": "5 stars", "rating": 5}}, "focus": {"order": "ORD-5003"}, "introduced": true, "has_confirmed": true}','john@example.com',NULL,NULL,'[]',8,6,6,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-30 07:38:55.495703','2026-12-30 07:38:55.754388');
INSERT INTO "deskhand_conversations" VALUES('approval','C-1004','chat','bot','resolve','{"customer": "C-1004", "language": "en", "agent": "billing", "opening": "Refund order 5006", "case": {"problems": ["Refund order 5006"], "latest": "Refund order 5006", "topic": "general", "team": "support", "priority": "medium"}, "focus": {"order": "ORD-5006"}, "introduced": true, "has_confirmed": true}','maria@example.com','C-1004','2026-12-30 08:08:55.994947','["pin"]',7,5,5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'A request (eb0943ab) waits for approval. The order''s refunds would come to $2,400.00, and the limit is $2,000.00.',NULL,NULL,'2026-12-30 07:38:55.853214','2026-12-30 07:38:56.004000');
INSERT INTO "deskhand_conversations" VALUES('read-back','C-1003','chat','bot','resolve','{"customer": "C-1003", "language": "en", "agent": "billing", "opening": "Refund order 5004", "case": {"problems": ["Refund order 5004"], "latest": "Refund order 5004", "topic": "general", "team": "support", "priority": "medium"}, "waiting": {"tool": "refund_order", "arguments": {"order": "ORD-5004"}, "question": "Shall I refund $75.00 for Keyboard (order ORD-5004)?", "action": "c00097bc5c804bbf83396967db31f79c"}, "focus": {"order": "ORD-5004"}, "introduced": true}','jane@example.com',NULL,NULL,'[]',2,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-30 07:38:56.013546','2026-12-30 07:38:56.033593');
INSERT INTO "deskhand_conversations" VALUES('held',NULL,'chat','staff','escalate','{"language": "en", "case": {"problems": ["I was charged twice"], "latest": "I want a person", "topic": "wrong_charge", "team": "billing", "priority": "high"}, "introduced": true}',NULL,NULL,NULL,'[]',7,3,3,NULL,NULL,'TKT-1001',NULL,NULL,NULL,'Sam','2026-12-30 07:38:56.074580',NULL,NULL,7,'2026-12-30 07:38:56.074580','2026-12-30 07:38:56.035594','2026-12-30 07:38:56.074580');
INSERT INTO "deskhand_conversations" VALUES('queued',NULL,'chat','queued','escalate','{"language": "es", "case": {"latest": "Quiero hablar con una persona"}, "introduced": true, "asked_for_address": true, "said": {"queue.wait": 1, "address.wanted": 1}}',NULL,NULL,NULL,'[]',2,1,1,NULL,NULL,'TKT-1002',1,'2026-12-30 07:38:58.262537','2026-12-30 09:10:00.000000',NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-30 07:38:58.261747','2026-12-30 07:38:59.475878');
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
INSERT INTO "deskhand_events" VALUES('paid',1,'customer',NULL,'public','chat','Refund order 5003','[]',NULL,NULL,'2026-12-30 07:38:55.496876');
INSERT INTO "deskhand_events" VALUES('paid',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Store.

Shall I refund $1,200.00 for Laptop (order ORD-5003)?','[{"type": "confirm", "action": "791665bd041b4b7aa0e82899b52a2d91"}]',NULL,'14bda30787734e1d8d352a285c87747d','2026-12-30 07:38:55.650415');
INSERT INTO "deskhand_events" VALUES('paid',3,'customer',NULL,'public','chat','yes','[]',NULL,NULL,'2026-12-30 07:38:55.655302');
INSERT INTO "deskhand_events" VALUES('paid',4,'system',NULL,'private','chat','Pay refund 791665bd: $1,200.00 for order ORD-5003.','[]',NULL,NULL,'2026-12-30 07:38:55.655841');
INSERT INTO "deskhand_events" VALUES('paid',5,'assistant',NULL,'public','chat','I''ve recorded your refund of $1,200.00 for Laptop (order ORD-5003). It''s pending: our team now has to pay it, and I''ll tell you when they have.','[{"type": "receipt", "action": "791665bd041b4b7aa0e82899b52a2d91"}]',NULL,'07e1f2b4200e443eb79f4a48f9f792fd','2026-12-30 07:38:55.684026');
INSERT INTO "deskhand_events" VALUES('paid',6,'customer',NULL,'public','chat','5 stars','[]',NULL,NULL,'2026-12-30 07:38:55.694256');
INSERT INTO "deskhand_events" VALUES('paid',7,'assistant',NULL,'public','chat','Thank you. I''ve saved your feedback for the team.','[]',NULL,'58e5db5b73574022ab6265fdf3a5cf63','2026-12-30 07:38:55.748001');
INSERT INTO "deskhand_events" VALUES('paid',8,'assistant',NULL,'public','chat','Your refund of $1,200.00 for order ORD-5003 has been paid.','[]',NULL,NULL,'2026-12-30 07:38:55.754388');
INSERT INTO "deskhand_events" VALUES('approval',1,'customer',NULL,'public','chat','Refund order 5006','[]',NULL,NULL,'2026-12-30 07:38:55.853536');
INSERT INTO "deskhand_events" VALUES('approval',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Store.

For this one I need a second check that it''s you.

What''s your PIN?','[{"type": "secret", "with_name": false}]',NULL,'5e520e185d774ee48c23d624c47e05d2','2026-12-30 07:38:55.876215');
INSERT INTO "deskhand_events" VALUES('approval',3,'customer',NULL,'public','chat','[PIN]','[{"type": "proof", "way": "pin", "verdict": "right"}]',NULL,NULL,'2026-12-30 07:38:55.985014');
INSERT INTO "deskhand_events" VALUES('approval',4,'assistant',NULL,'public','chat','Thank you, María José O''Neill. You''re verified.

A member of staff will have to approve this.

Shall I refund $2,400.00 for 3 × Studio Monitor (order ORD-5006)?','[{"type": "confirm", "action": "eb0943ab968a4d4cb609e22ebd50da43"}]',NULL,'c3510e7b43b8485abcec118b5b2d3625','2026-12-30 07:38:55.992710');
INSERT INTO "deskhand_events" VALUES('approval',5,'customer',NULL,'public','chat','yes','[]',NULL,NULL,'2026-12-30 07:38:55.994954');
INSERT INTO "deskhand_events" VALUES('approval',6,'system',NULL,'private','chat','A request (eb0943ab) waits for approval. The order''s refunds would come to $2,400.00, and the limit is $2,000.00.','[]',NULL,NULL,'2026-12-30 07:38:55.995486');
INSERT INTO "deskhand_events" VALUES('approval',7,'assistant',NULL,'public','chat','I''ve passed your request to our team for approval. Nothing happens until they approve it, and I''ll tell you their answer within 3 days.','[{"type": "receipt", "action": "eb0943ab968a4d4cb609e22ebd50da43"}]',NULL,'c4f685878a6543fe9e6adabeac6e7388','2026-12-30 07:38:56.004000');
INSERT INTO "deskhand_events" VALUES('read-back',1,'customer',NULL,'public','chat','Refund order 5004','[]',NULL,NULL,'2026-12-30 07:38:56.014162');
INSERT INTO "deskhand_events" VALUES('read-back',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Store.

Shall I refund $75.00 for Keyboard (order ORD-5004)?','[{"type": "confirm", "action": "c00097bc5c804bbf83396967db31f79c"}]',NULL,'079464689948482097d03eca0da24911','2026-12-30 07:38:56.033593');
INSERT INTO "deskhand_events" VALUES('held',1,'customer',NULL,'public','chat','I was charged twice','[]',NULL,NULL,'2026-12-30 07:38:56.035743');
INSERT INTO "deskhand_events" VALUES('held',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Store.

I''ve passed this to our billing team as ticket TKT-1001.

They''ll reply here. What e-mail address can they use if you''ve left by then?','[]',NULL,'ca0bf3ead55848da932734249236851a','2026-12-30 07:38:56.052547');
INSERT INTO "deskhand_events" VALUES('held',3,'customer',NULL,'public','chat','I want a person','[]',NULL,NULL,'2026-12-30 07:38:56.055713');
INSERT INTO "deskhand_events" VALUES('held',4,'system',NULL,'private','chat','Nobody was online when this was queued.','[]',NULL,NULL,'2026-12-30 07:38:56.056292');
INSERT INTO "deskhand_events" VALUES('held',5,'assistant',NULL,'public','chat','Of course. I''ve passed this conversation to our billing team as ticket TKT-1001. You''re number 1 in the queue. Nobody is online right now: the team is back on Wednesday 30 December at 09:00 UTC.

If you give me an e-mail address, they can reach you after you''ve left.','[]',NULL,'a742c8d423d44d988665714ac81cfb2a','2026-12-30 07:38:56.073238');
INSERT INTO "deskhand_events" VALUES('held',6,'system',NULL,'private','chat','Sam took the conversation.','[]',NULL,NULL,'2026-12-30 07:38:56.074580');
INSERT INTO "deskhand_events" VALUES('held',7,'staff','Sam','public','chat','Let me look.','[]',NULL,NULL,'2026-12-30 07:38:56.074580');
INSERT INTO "deskhand_events" VALUES('queued',1,'customer',NULL,'public','chat','Quiero hablar con una persona','[{"type": "language", "code": "es"}]',NULL,NULL,'2026-12-30 07:38:58.261968');
INSERT INTO "deskhand_events" VALUES('queued',2,'assistant',NULL,'public','chat','Hola, soy el asistente automático de Acme Store.

Por supuesto. He pasado esta conversación a nuestro equipo de atención al cliente con el ticket TKT-1002. Tiene el número 1 en la lista de espera, y la espera aproximada es de 5 minutos.

Le responderán aquí. ¿A qué correo electrónico pueden escribirle si para entonces ya se ha ido?','[]',NULL,'73905d474ebd40d595b518d0c2ff2e69','2026-12-30 07:38:59.475878');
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
INSERT INTO "deskhand_feedback" VALUES(1,'paid','C-1002',5,'5 stars','2026-12-30 07:38:55.694997');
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
INSERT INTO "deskhand_orders" VALUES('ORD-5001','C-1001',NULL,'shipped','USD',4999,0,0,1,'[{"name": "Widget Pro", "quantity": 1, "price": 4999, "sku": "", "type": "", "discount": 0}]','TRK-88421',NULL,NULL,'2026-12-22 07:38:51.836491',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5002','C-1002',NULL,'delivered','USD',2500,0,0,1,'[{"name": "Mouse", "quantity": 1, "price": 2500, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-11-15 07:38:51.836491',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5003','C-1002',NULL,'delivered','USD',120000,0,0,1,'[{"name": "Laptop", "quantity": 1, "price": 120000, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-20 07:38:51.836491',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5004','C-1003',NULL,'delivered','USD',7500,0,0,1,'[{"name": "Keyboard", "quantity": 1, "price": 7500, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-25 07:38:51.836491',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5005','C-1004',NULL,'delivered','USD',180000,0,0,1,'[{"name": "Camera", "quantity": 1, "price": 180000, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-18 07:38:51.836491',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5006','C-1004',NULL,'delivered','USD',240000,0,0,1,'[{"name": "Studio Monitor", "quantity": 3, "price": 80000, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-21 07:38:51.836491',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5007','C-1004',NULL,'delivered','USD',24000,0,0,1,'[{"name": "Office Chair", "quantity": 1, "price": 24000, "sku": "", "type": "", "discount": 0}]',NULL,NULL,NULL,'2026-12-23 07:38:51.836491',NULL,NULL,NULL);
INSERT INTO "deskhand_orders" VALUES('ORD-5008','C-1004',NULL,'placed','USD',5300,0,0,1,'[{"name": "Desk Lamp", "quantity": 1, "price": 3500, "sku": "", "type": "", "discount": 0}, {"name": "USB Cable", "quantity": 2, "price": 900, "sku": "", "type": "", "discount": 0}]',NULL,'7 Quay Street, Portland, ME 04101',NULL,'2026-12-29 07:38:51.836491',NULL,NULL,NULL);
CREATE TABLE deskhand_pins (
	customer_id VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	CONSTRAINT pk_deskhand_pins PRIMARY KEY (customer_id)
);
INSERT INTO "deskhand_pins" VALUES('C-1002','$argon2id$v=19$m=19456,t=2,p=1$2+3PM+Nv4/QenfL1FmiPww$yWTEysYkKHrjofuhplchlymhZ/fcLNcUWHlt9K+dFfM');
INSERT INTO "deskhand_pins" VALUES('C-1003','$argon2id$v=19$m=19456,t=2,p=1$JYTDReMpqdLkIQxJQog8Aw$SDqOClpmcH/d082PRYJlDAkjwkiaz6PfsI16VWYVolA');
INSERT INTO "deskhand_pins" VALUES('C-1004','$argon2id$v=19$m=19456,t=2,p=1$F37aZu3yhKI55ArVcHYZFw$1CHgPEK8CwnSl0+rM01FgRPLbtOaep6tg2mQcgr4wHs');
CREATE TABLE deskhand_presence (
	staff VARCHAR NOT NULL, 
	seen_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_presence PRIMARY KEY (staff)
);
INSERT INTO "deskhand_presence" VALUES('Sam','2026-12-30 07:38:56.074580');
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
INSERT INTO "deskhand_refunds" VALUES('791665bd041b4b7aa0e82899b52a2d91','ORD-5003','C-1002','done',120000,'USD','{"Laptop": 1}','Laptop',NULL,0,'2026-12-30 07:38:55.655841','2026-12-30 07:38:55.752081',NULL,NULL,NULL);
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
INSERT INTO "deskhand_ticket_notes" VALUES(1,'TKT-1001','Problem: I was charged twice. The customer asked for a person. Latest message: “I want a person”','2026-12-30 07:38:56.056292',NULL);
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
INSERT INTO "deskhand_tickets" VALUES('TKT-1001',1001,'open','high','billing','wrong_charge','Problem: I was charged twice.',NULL,NULL,'held','2026-12-30 07:38:56.036220','2026-12-30 07:38:56.074580','Sam');
INSERT INTO "deskhand_tickets" VALUES('TKT-1002',1002,'open','medium','support',NULL,'Problem: not described yet. The customer asked for a person. Latest message: “Quiero hablar con una persona”',NULL,NULL,'queued','2026-12-30 07:38:58.262537','2026-12-30 07:38:58.262537',NULL);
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
INSERT INTO "deskhand_turns" VALUES('paid',1,'14bda30787734e1d8d352a285c87747d','ask','billing','resolve','general',9.03592935064322921867e-01,'[]','[{"tool": "refund_order", "status": "awaiting_customer", "arguments": {"order": "ORD-5003"}, "result": null}]','["local: tool (topic general 0.90, tool refund_order 1.10, article returns.md 0.70)", "gate: refund_order needs a yes"]','local',0,0,0,0,'2026-12-30 07:38:55.650343');
INSERT INTO "deskhand_turns" VALUES('paid',3,'07e1f2b4200e443eb79f4a48f9f792fd','answer','billing','resolve',NULL,NULL,'[]','[{"tool": "refund_order", "status": "pending", "arguments": {"order": "ORD-5003"}, "result": {"order": "ORD-5003", "amount": "1200.00", "currency": "USD", "status": "pending"}}]','["settle: yes to refund_order", "gate: refund_order is pending"]',NULL,0,0,0,0,'2026-12-30 07:38:55.683991');
INSERT INTO "deskhand_turns" VALUES('paid',6,'58e5db5b73574022ab6265fdf3a5cf63','answer','billing','resolve','general',3.70602038609299088561e-03,'[]','[{"tool": "take_feedback", "status": "done", "arguments": {"comment": "5 stars", "rating": 5}, "result": null}]','["local: tool (topic general 0.00 (unsure), tool take_feedback 0.93, article returns.md 0.00)", "gate: take_feedback is done"]','local',0,0,0,0,'2026-12-30 07:38:55.747966');
INSERT INTO "deskhand_turns" VALUES('approval',1,'5e520e185d774ee48c23d624c47e05d2','ask','billing','resolve','general',8.97237001681286394649e-01,'[]','[{"tool": "refund_order", "status": "awaiting_customer", "arguments": {"order": "ORD-5006"}, "result": null}]','["local: tool (topic general 0.90, tool refund_order 1.10, article returns.md 0.58)", "gate: refund_order needs proof of identity"]','local',0,0,0,0,'2026-12-30 07:38:55.876160');
INSERT INTO "deskhand_turns" VALUES('approval',3,'c3510e7b43b8485abcec118b5b2d3625','ask','billing','resolve',NULL,NULL,'[]','[{"tool": "refund_order", "status": "awaiting_customer", "arguments": {"order": "ORD-5006"}, "result": null}]','["identity: pin is right", "gate: refund_order needs a yes"]',NULL,0,0,0,0,'2026-12-30 07:38:55.992651');
INSERT INTO "deskhand_turns" VALUES('approval',5,'c4f685878a6543fe9e6adabeac6e7388','route','billing','resolve',NULL,NULL,'[]','[{"tool": "refund_order", "status": "awaiting_staff", "arguments": {"order": "ORD-5006"}, "result": null}]','["settle: yes to refund_order", "gate: refund_order needs approval"]',NULL,0,0,0,0,'2026-12-30 07:38:56.003966');
INSERT INTO "deskhand_turns" VALUES('read-back',1,'079464689948482097d03eca0da24911','ask','billing','resolve','general',9.14857976819476337304e-01,'[]','[{"tool": "refund_order", "status": "awaiting_customer", "arguments": {"order": "ORD-5004"}, "result": null}]','["local: tool (topic general 0.91, tool refund_order 1.10, article returns.md 0.70)", "gate: refund_order needs a yes"]','local',0,0,0,0,'2026-12-30 07:38:56.033526');
INSERT INTO "deskhand_turns" VALUES('held',1,'ca0bf3ead55848da932734249236851a','route','lead','resolve','wrong_charge',0.999963916143236,'[]','[{"tool": "open_ticket", "status": "done", "arguments": {"summary": "I was charged twice"}, "result": {"id": "TKT-1001", "team": "billing", "priority": "high"}}]','["local: topic (topic wrong_charge 1.00, article changing-an-order.md 0.02)", "gate: open_ticket is done"]','local',0,0,0,0,'2026-12-30 07:38:56.052486');
INSERT INTO "deskhand_turns" VALUES('held',3,'a742c8d423d44d988665714ac81cfb2a','escalate','lead','escalate','general',4.91526545424103913917e-02,'[]','[]','["local: unknown (cues person, topic general 0.05 (unsure))", "hand over: person"]','local',0,0,0,0,'2026-12-30 07:38:56.073194');
INSERT INTO "deskhand_turns" VALUES('queued',1,'73905d474ebd40d595b518d0c2ff2e69','escalate','lead','escalate','break_in',6.0520303371708117357e-01,'[]','[]','["local: unknown (cues person, topic break_in 0.61 (unsure))", "hand over: person"]','local',0,0,0,0,'2026-12-30 07:38:59.475823');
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