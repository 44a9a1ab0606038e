format: 1
id: 2-1
title: The Clock
text: |
  An nday lasts one day. An nweek lasts 10 ndays.
reads: ["nday lasts {days_in_nday} days", "nweek lasts {ndays_in_nweek} (ndays|nday)"]
mechanics: |
  def nweek():
      return ndays_in_nweek * days_in_nday * DAY
