# The sample crew's one house rule. Every page and calculator that uses the value marks it.
saga.hyperspace.data_price: 200
