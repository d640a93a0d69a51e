"""The bot service: chooses a move from one seat's view, and reviews finished rounds. It stores nothing.

`turns` and `review_requests` take work from NATS. `move_search` and `review` do it, in the thread of
`worker`, on the compiled code in `search`.
"""
