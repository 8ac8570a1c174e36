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
INSERT INTO "deskhand_actions" VALUES('072c2a9257964b7d86773a2d41c29a77','placed',NULL,'place_order','done','{"cart": {"name": "Ana", "table": 7, "takeaway": false, "lines": [{"item": "salad", "quantity": 1, "options": [], "without": [], "notes": []}], "is_staying": false, "last": 0, "lost": null, "offered": "", "short_by": 0, "previous": [], "placed": "", "replaces": false, "allergies": [], "asides": [], "in_doubt": false}}','{"facts": {"cart": {"name": "Ana", "table": 7, "takeaway": false, "lines": [{"item": "salad", "quantity": 1, "options": [], "without": [], "notes": []}], "is_staying": false, "last": 0, "lost": null, "offered": "", "short_by": 0, "previous": [], "placed": "", "replaces": false, "allergies": [], "asides": [], "in_doubt": false}, "bill": {"name": "Ana", "table": 7, "dishes": [{"item": "salad", "quantity": 1, "price": {"minor": 949, "currency": "USD"}, "options": [], "without": [], "notes": []}], "tax": {"minor": 0, "currency": "USD"}}}, "read_back": "Here''s the order for Ana, table 7:\n\n- 1 \u00d7 salad: $9.49\n\nThe total is $9.49. Shall I place it?"}','{"number": "ORD-1001", "status": "placed", "cart": [{"item": "salad", "quantity": 1, "options": [], "without": []}], "name": "Ana", "table": 7, "subtotal": "9.49", "tax": "0.00", "total": "9.49"}','ORD-1001',949,'USD',NULL,NULL,'2026-12-30 07:39:01.434022','2026-12-30 07:39:01.663763');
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
INSERT INTO "deskhand_audit" VALUES(1,'2026-12-30 07:39:01.506127','asked','customer','072c2a9257964b7d86773a2d41c29a77','place_order','placed',NULL,NULL,949,'USD',NULL,'4e15d9288eb6db1d5afb1e5d9f0d09a7','2181a317a41a84f031b4b3ab8474a20b7b43e4d066eb42685dab2e6872f9fecd','7f978c3a4b471bf6bc02aa0a8a25ba6fe88c9e3ac7670db6c2cab810f7d3fff5',NULL);
INSERT INTO "deskhand_audit" VALUES(2,'2026-12-30 07:39:01.656734','confirmed','customer','072c2a9257964b7d86773a2d41c29a77','place_order','placed',NULL,NULL,949,'USD',NULL,'41fbb9d08a417359dfa8ada1f2f35af5','36cc1fa4afe5938492fdc7d991de5bd817986d96f6f38c414c17b0dc09f3ab8f','937e5efa56c94a2bcc94a2a0a22f86c2cf52e425b031ec372502523331aa1b1d',NULL);
INSERT INTO "deskhand_audit" VALUES(3,'2026-12-30 07:39:01.663763','done','desk','072c2a9257964b7d86773a2d41c29a77','place_order','placed',NULL,'ORD-1001',949,'USD',NULL,'42b8248e8d0cf9b7ca9503a0df0c0b98','4c940e4ba9053c8b7ab50145723342a0655d7ad5cc2f06022a657ecd59a8e469','dbc282f00464084610bab3f5564d0026b6136357b2e332d97a2bb19898ea67c3',NULL);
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
INSERT INTO "deskhand_conversations" VALUES('placed',NULL,'chat','bot','resolve','{"language": "en", "opening": "I''m Ana at table 7, a salad please", "case": {"problems": ["I''m Ana at table 7, a salad please"], "records": ["ORD-1001"], "latest": "I''m Ana at table 7, a salad please"}, "last_call": {"tool": "place_order", "arguments": {"cart": {"name": "Ana", "table": 7, "takeaway": false, "lines": [{"item": "salad", "quantity": 1, "options": [], "without": [], "notes": []}], "is_staying": false, "last": 0, "lost": null, "offered": "", "short_by": 0, "previous": [], "placed": "", "replaces": false, "allergies": [], "asides": [], "in_doubt": false}}}, "introduced": true, "withholds_address": true, "has_confirmed": true, "memory": {"cart": {"name": "Ana", "table": 7, "previous": [{"item": "salad"}], "placed": "ORD-1001", "at": "2026-12-30T07:39:01.511487+00:00"}}}',NULL,NULL,NULL,'[]',4,3,3,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-30 07:39:01.431084','2026-12-30 07:39:01.665296');
INSERT INTO "deskhand_conversations" VALUES('cart',NULL,'chat','bot','resolve','{"opening": "Two burgers with no onions", "case": {"problems": ["Two burgers with no onions"], "latest": "Two burgers with no onions"}, "last_call": {"tool": "update_cart", "arguments": {"changes": [{"do": "add", "item": "burger", "quantity": 2, "options": [], "without": ["onions"], "notes": [], "to": "", "how_many": null, "having": [], "line": null, "which": "likeliest"}]}}, "introduced": true, "memory": {"cart": {"lines": [{"item": "burger", "quantity": 2, "without": ["onions"]}], "last": 0, "at": "2026-12-30T07:39:01.669631+00:00"}}}',NULL,NULL,NULL,'[]',2,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2026-12-30 07:39:01.669023','2026-12-30 07:39:01.692805');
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
INSERT INTO "deskhand_events" VALUES('placed',1,'customer',NULL,'public','chat','I''m Ana at table 7, a salad please','[]',NULL,NULL,'2026-12-30 07:39:01.432029');
INSERT INTO "deskhand_events" VALUES('placed',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Diner.

Here''s the order for Ana, table 7:

- 1 × salad: $9.49

The total is $9.49. Shall I place it?','[{"type": "card", "title": "Your order", "status": "", "rows": [["1 \u00d7 salad", "$9.49"]], "total": ["Total", "$9.49"], "covers": "- 1 \u00d7 salad: $9.49"}, {"type": "confirm", "action": "072c2a9257964b7d86773a2d41c29a77"}]',NULL,'fd1df49513414ef5b7b92de5a563eabc','2026-12-30 07:39:01.506183');
INSERT INTO "deskhand_events" VALUES('placed',3,'customer',NULL,'public','chat','yes','[]',NULL,NULL,'2026-12-30 07:39:01.511035');
INSERT INTO "deskhand_events" VALUES('placed',4,'assistant',NULL,'public','chat','Thank you, Ana. Order ORD-1001 is with the kitchen (table 7). The total is $9.49.','[{"type": "card", "title": "ORD-1001", "status": "with the kitchen", "rows": [["1 \u00d7 salad", "$9.49"]], "total": ["Total", "$9.49"], "covers": ""}, {"type": "receipt", "action": "072c2a9257964b7d86773a2d41c29a77"}]',NULL,'2b038f0df525486da8f281d7829c37b5','2026-12-30 07:39:01.665296');
INSERT INTO "deskhand_events" VALUES('cart',1,'customer',NULL,'public','chat','Two burgers with no onions','[]',NULL,NULL,'2026-12-30 07:39:01.669188');
INSERT INTO "deskhand_events" VALUES('cart',2,'assistant',NULL,'public','chat','Hi, I''m the automated assistant for Acme Diner.

So far I have:

- 2 × burger (no onions): $25.98

That comes to $25.98.

What''s your name, and which table are you at? Or is it to take away?','[{"type": "card", "title": "Your order", "status": "", "rows": [["2 \u00d7 burger (no onions)", "$25.98"]], "total": ["Total", "$25.98"], "covers": "- 2 \u00d7 burger (no onions): $25.98"}]',NULL,'bea5f5d207394e47a73e3cf757c980de','2026-12-30 07:39:01.692805');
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
INSERT INTO "deskhand_food_orders" VALUES(1001,'ORD-1001','072c2a9257964b7d86773a2d41c29a77','placed',NULL,'Ana',7,'placed','[{"item": "salad", "quantity": 1, "options": [], "without": [], "price": 949}]','{"|salad": 1}',0,949,'USD','2026-12-30 07:39:01.511487','2026-12-30 07:39:01.511487');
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
INSERT INTO "deskhand_menu" VALUES('|burger',0,'2c129becbbea4d20b2bc0966445e5126','burger',1299,'USD',10,'["hamburger", "beefburger", "beef burger", "hamburguesa"]','["toppings", "sauces"]','',0,0,'Mains','A grilled beef patty in a sesame bun, with lettuce, tomato, onions and pickles','gluten, sesame');
INSERT INTO "deskhand_menu" VALUES('|fries',1,'2c129becbbea4d20b2bc0966445e5126','fries',399,'USD',25,'["french fries", "chips", "frites", "papas fritas", "patatas fritas", "papas", "patatas"]','["sauces"]','',0,0,'Sides','Potatoes, cut by hand and salted','');
INSERT INTO "deskhand_menu" VALUES('|salad',2,'2c129becbbea4d20b2bc0966445e5126','salad',949,'USD',7,'["green salad", "garden salad", "side salad", "ensalada", "salade"]','["dressing", "toppings"]','',0,0,'Sides','Lettuce, tomato, cucumber and onions','');
INSERT INTO "deskhand_menu" VALUES('|soda',3,'2c129becbbea4d20b2bc0966445e5126','soda',249,'USD',50,'["coke", "cola", "soft drink", "pop", "soda pop", "fizzy drink", "refresco", "gaseosa", "coca"]','["extras"]','',0,0,'Drinks','','');
INSERT INTO "deskhand_menu" VALUES('|pasta',4,'2c129becbbea4d20b2bc0966445e5126','pasta',1499,'USD',5,'["spaghetti", "espaguetis", "p\u00e2tes"]','[]','',0,0,'Mains','Spaghetti in tomato sauce, with basil and parmesan','gluten, milk');
INSERT INTO "deskhand_menu" VALUES('|pizza',5,'2c129becbbea4d20b2bc0966445e5126','pizza',1699,'USD',0,'["margherita", "margherita pizza"]','[]','',0,0,'Mains','Tomato, mozzarella and basil on a thin base','gluten, milk');
INSERT INTO "deskhand_menu" VALUES('toppings|cheese',6,'2c129becbbea4d20b2bc0966445e5126','cheese',100,'USD',NULL,'["cheddar", "queso", "fromage"]','[]','toppings',0,0,'','','milk');
INSERT INTO "deskhand_menu" VALUES('toppings|bacon',7,'2c129becbbea4d20b2bc0966445e5126','bacon',150,'USD',NULL,'["tocino", "beicon", "lardons"]','[]','toppings',0,0,'','','');
INSERT INTO "deskhand_menu" VALUES('toppings|onions',8,'2c129becbbea4d20b2bc0966445e5126','onions',0,'USD',NULL,'["cebolla", "oignons"]','[]','toppings',0,0,'','','');
INSERT INTO "deskhand_menu" VALUES('toppings|pickles',9,'2c129becbbea4d20b2bc0966445e5126','pickles',0,'USD',NULL,'["gherkins", "pepinillos", "cornichons"]','[]','toppings',0,0,'','','');
INSERT INTO "deskhand_menu" VALUES('toppings|tomato',10,'2c129becbbea4d20b2bc0966445e5126','tomato',0,'USD',NULL,'["tomate", "jitomate"]','[]','toppings',0,0,'','','');
INSERT INTO "deskhand_menu" VALUES('toppings|lettuce',11,'2c129becbbea4d20b2bc0966445e5126','lettuce',0,'USD',NULL,'["lechuga", "laitue"]','[]','toppings',0,0,'','','');
INSERT INTO "deskhand_menu" VALUES('dressing|ranch',12,'2c129becbbea4d20b2bc0966445e5126','ranch',0,'USD',NULL,'["ranch dressing"]','[]','dressing',0,1,'','','egg, milk');
INSERT INTO "deskhand_menu" VALUES('dressing|vinaigrette',13,'2c129becbbea4d20b2bc0966445e5126','vinaigrette',0,'USD',NULL,'["vinaigrette dressing", "vinagreta"]','[]','dressing',0,0,'','','mustard');
INSERT INTO "deskhand_menu" VALUES('sauces|ketchup',14,'2c129becbbea4d20b2bc0966445e5126','ketchup',0,'USD',NULL,'["catsup"]','[]','sauces',0,0,'','','');
INSERT INTO "deskhand_menu" VALUES('sauces|mayonnaise',15,'2c129becbbea4d20b2bc0966445e5126','mayonnaise',0,'USD',NULL,'["mayo", "mayonesa"]','[]','sauces',0,0,'','','egg');
INSERT INTO "deskhand_menu" VALUES('extras|ice',16,'2c129becbbea4d20b2bc0966445e5126','ice',0,'USD',NULL,'["ice cubes", "hielo", "gla\u00e7ons"]','[]','extras',0,0,'','','');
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
CREATE TABLE deskhand_pins (
	customer_id VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	CONSTRAINT pk_deskhand_pins PRIMARY KEY (customer_id)
);
CREATE TABLE deskhand_presence (
	staff VARCHAR NOT NULL, 
	seen_at DATETIME NOT NULL, 
	CONSTRAINT pk_deskhand_presence PRIMARY KEY (staff)
);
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
INSERT INTO "deskhand_turns" VALUES('placed',1,'fd1df49513414ef5b7b92de5a563eabc','ask','lead','resolve','general',4.21760342824624046009e-01,'[]','[{"tool": "update_cart", "status": "done", "arguments": {"changes": [{"do": "add", "item": "salad", "quantity": 1, "options": [], "without": [], "notes": [], "to": "", "how_many": null, "having": [], "line": null, "which": "likeliest"}], "name": "Ana", "table": 7}, "result": {"cart": [{"item": "salad", "quantity": 1, "options": [], "without": []}]}}, {"tool": "place_order", "status": "awaiting_customer", "arguments": {"cart": {"name": "Ana", "table": 7, "takeaway": false, "lines": [{"item": "salad", "quantity": 1, "options": [], "without": [], "notes": []}], "is_staying": false, "last": 0, "lost": null, "offered": "", "short_by": 0, "previous": [], "placed": "", "replaces": false, "allergies": [], "asides": [], "in_doubt": false}}, "result": {"cart": [{"item": "salad", "quantity": 1, "options": [], "without": []}], "name": "Ana", "table": 7, "subtotal": "9.49", "tax": "0.00", "total": "9.49"}}]','["local: tool (topic general 0.42 (unsure), tool update_cart 1.20, article reservations.md 0.13)", "gate: update_cart is done", "validate: ok", "check inventory: ok, total 9.49", "gate: place_order needs a yes"]','local',0,0,0,0,'2026-12-30 07:39:01.506127');
INSERT INTO "deskhand_turns" VALUES('placed',3,'2b038f0df525486da8f281d7829c37b5','answer','lead','resolve',NULL,NULL,'[]','[{"tool": "place_order", "status": "done", "arguments": {"cart": {"name": "Ana", "table": 7, "takeaway": false, "lines": [{"item": "salad", "quantity": 1, "options": [], "without": [], "notes": []}], "is_staying": false, "last": 0, "lost": null, "offered": "", "short_by": 0, "previous": [], "placed": "", "replaces": false, "allergies": [], "asides": [], "in_doubt": false}}, "result": {"number": "ORD-1001", "status": "placed", "cart": [{"item": "salad", "quantity": 1, "options": [], "without": []}], "name": "Ana", "table": 7, "subtotal": "9.49", "tax": "0.00", "total": "9.49"}}]','["settle: yes to place_order", "validate: ok", "check inventory: ok, total 9.49", "confirm: ORD-1001", "gate: place_order is done"]',NULL,0,0,0,0,'2026-12-30 07:39:01.665267');
INSERT INTO "deskhand_turns" VALUES('cart',1,'bea5f5d207394e47a73e3cf757c980de','ask','lead','resolve','food_complaint',6.99340553899849282082e-01,'[]','[{"tool": "update_cart", "status": "done", "arguments": {"changes": [{"do": "add", "item": "burger", "quantity": 2, "options": [], "without": ["onions"], "notes": [], "to": "", "how_many": null, "having": [], "line": null, "which": "likeliest"}]}, "result": {"cart": [{"item": "burger", "quantity": 2, "options": [], "without": ["onions"]}]}}, {"tool": "place_order", "status": "awaiting_customer", "arguments": {"cart": {"name": "", "table": null, "takeaway": false, "lines": [{"item": "burger", "quantity": 2, "options": [], "without": ["onions"], "notes": []}], "is_staying": false, "last": 0, "lost": null, "offered": "", "short_by": 0, "previous": [], "placed": "", "replaces": false, "allergies": [], "asides": [], "in_doubt": false}}, "result": {"cart": [{"item": "burger", "quantity": 2, "options": [], "without": ["onions"]}], "name": "", "table": null, "subtotal": "25.98", "tax": "0.00", "total": "25.98"}}]','["local: tool (topic food_complaint 0.70 (unsure), tool update_cart 1.20, article opening-hours.md 0.01)", "gate: update_cart is done", "validate: which_name_and_table_or_takeaway", "check inventory: ok, total 25.98", "gate: place_order needs more"]','local',0,0,0,0,'2026-12-30 07:39:01.692711');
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