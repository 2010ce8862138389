"""The HoloNet house rules for Star Wars Saga Edition."""
