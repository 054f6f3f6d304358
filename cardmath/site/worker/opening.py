from cardmath.activity.pages import Plan as Plan, open_views as open_views
