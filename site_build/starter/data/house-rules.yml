# Change any rule value by its name, and the pages and calculators follow. For example:
#
# saga.ships.fuel_price: 75
