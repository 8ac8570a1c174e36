import pytest

from deskhand.core.identity.hashes import matches

ORDER = "order,email,name,date,total\n1,ann@example.com,A. Lee,2026-11-16,5"
ANN = "id,name,email\nC-1,Ann Lee,Ann@Example.com"


def test_shopifys_export(load):
    report = load(
        "customers",
        """
        First Name,Last Name,Email,Accepts Email Marketing,Address1,City,Province Code,Zip,Phone
        Ann,Lee,Ann@example.com,no,1 High St,Boston,MA,'02134,'+15550100
        Bo,,,no,,,,,'+15550101
        """,
    )
    assert load.table("customers", "id name phone address") == [
        ("ann@example.com", "Ann Lee", "+15550100", "1 High St, Boston, MA 02134")
    ]
    assert "Passed over, having neither an id nor an e-mail address: 1 (line 3)" in str(report)


def test_a_row_without_an_id_finds_its_customer_by_address_and_erases_nothing(load):
    load("customers", "id,name,email,closed\nC-1,Ann Lee,ann@example.com,yes")
    assert load.counts("customers", "email,name,phone,closed\nANN@example.com,,555,no") == (0, 1, 0)
    assert load.table("customers", "id name phone closed") == [("C-1", "Ann Lee", "555", True)]


def test_a_shared_address_needs_an_id(load):
    load("customers", f"{ANN}\nC-2,Bo Lee,ann@example.com")
    assert "several customers" in load.refusal("customers", "email,phone\nann@example.com,555")


@pytest.mark.parametrize("step", [1, -1])
def test_orders_and_customers_come_in_either_order(load, step):
    for kind, text in [("orders", ORDER), ("customers", ANN)][::step] * 2:
        load(kind, text)
    assert load.table("customers", "id name") == [("C-1", "Ann Lee")]
    assert load.table("orders", "customer_id") == [None]


def test_a_real_id_takes_over_all_that_its_stand_in_had(load):
    load("customers", "email,name,pin,closed\nann@example.com,Ann Lee,0123,yes")
    load("tickets", "id,subject,email\n7,Late,ann@example.com")
    assert load.counts("customers", ANN) == (0, 1, 0)
    assert load.table("customers", "id closed") == [("C-1", True)]
    assert load.table("pins", "customer_id") == load.table("tickets", "customer_id") == ["C-1"]


def test_a_stand_in_is_merged_into_a_customer_who_takes_its_address(load):
    load("customers", "id,email,pin\nC-1,old@example.com,1111\n,ann@example.com,2222")
    load("customers", ANN)
    assert load.table("customers", "id email") == [("C-1", "ann@example.com")]
    [stored] = load.table("pins", "hash")
    assert matches(stored, "1111")


def test_an_order_with_an_id_replaces_the_stand_in_too(load):
    load("orders", ORDER)
    load("orders", "order,customer id,email,date,total\n2,C-1,ann@example.com,2026-11-17,5")
    assert load.table("customers", "id name") == [("C-1", "A. Lee")]


def test_a_pin_is_hashed_and_only_a_new_one_is_a_change(load):
    assert load.counts("customers", "id,pin\nC-1,0123") == (1, 0, 0)
    assert load.counts("customers", "id,pin\nC-1,0123") == (0, 0, 1)
    assert load.counts("customers", "id,pin\nC-1,4321") == (0, 1, 0)
    [stored] = load.table("pins", "hash")
    assert matches(stored, "4321")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,pin\nC-1,987", "dropped a leading zero"),
        ("id,pin\nC-1,987x", "4 to 8 digits"),
        ("id,pin\nC-1,9876\nC-1,9877", "another pin"),
        ("id,email,pin\nC-1,9876,", "not an e-mail address"),
        ("C-1,Ann,9876\nC-2,Bo,9877", "has no column"),
    ],
)
def test_no_message_shows_a_pin(load, text, cause):
    message = load.refusal("customers", text).replace(str(load.folder), "")
    assert cause in message
    assert "987" not in message


def test_a_pin_shorter_than_the_others_gets_a_warning(load):
    assert "leading zero: 1 (line 3)" in str(load("customers", "id,pin\nC-1,123456\nC-2,12345"))


def test_a_file_of_another_kind_is_refused(load):
    assert "does not look like customers" in load.refusal("customers", ORDER)


def test_a_footer_is_not_taken_for_a_customer(load):
    assert "line 3: a new customer needs more than an id" in load.refusal("customers", f"{ANN}\n1 customer")
