SHORT_DATE_FORMAT = "Y-m-d"
SHORT_DATETIME_FORMAT = "Y-m-d H:i"
# Django groups no digits in Chinese.
THOUSAND_SEPARATOR = ","
NUMBER_GROUPING = 3
