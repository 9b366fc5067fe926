"""Paid orders, kept in SQLite."""

import json
import sqlite3
from contextlib import closing

from shop.settings import DATABASE

TABLE = "CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY, items TEXT, cents INTEGER, charge TEXT)"


def save_order(items, cents, charge_id):
    with closing(sqlite3.connect(DATABASE)) as database, database:
        database.execute(TABLE)
        cursor = database.execute(
            "INSERT INTO orders (items, cents, charge) VALUES (?, ?, ?)",
            (json.dumps(items), cents, charge_id),
        )
        return cursor.lastrowid
