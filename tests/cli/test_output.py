from nomictool.cli.output import drawn
from nomictool.publish.tables import Table


def test_a_table_folds_to_the_room_that_it_has_and_loses_no_letter():
    table = Table("Carts", ("Who", "Load"), (("山田", "oats and barleycorns\nrye"),))
    assert list(drawn(table, 20)) == [
        "┌──────┬───────────┐",
        "│ Who  │ Load      │",
        "├──────┼───────────┤",
        "│ 山田 │ oats and  │",
        "│      │ barleycor │",
        "│      │ ns        │",
        "│      │ rye       │",
        "└──────┴───────────┘",
    ]
