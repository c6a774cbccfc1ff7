# The article never describes the action deck, so this one stands in for it.

deck:
  origin: ours
  about: >
    This deck replaces the game's action deck, which the article does not describe. Each card lists
    its impulse, toggle, clock and breakdown number. The impulses and toggles come from the parent
    game, and the other numbers are spread evenly. If you have real cards, type them in as they are
    drawn, or replace this list with a house rule.
  value:
    - 0, yes, 11, 1
    - 1, no, 1, 3
    - 2, no, 1, 16
    - 3, no, 8, 10
    - 4, yes, 7, 13
    - 5, yes, 7, 15
    - 6, yes, 7, 12
    - 7, yes, 6, 2
    - 8, no, 5, 2
    - 9, no, 7, 12
    - 10, yes, 3, 18
    - 11, no, 9, 8
    - 12, yes, 1, 19
    - 13, no, 6, 10
    - 14, no, 2, 1
    - 15, no, 2, 7
    - 16, yes, 10, 13
    - 17, yes, 9, 17
    - 18, no, 4, 1
    - 19, yes, 1, 11
    - 20, yes, 10, 6
    - 21, no, 12, 14
    - 22, yes, 5, 4
    - 23, no, 2, 6
    - 24, no, 3, 3
    - 25, yes, 9, 11
    - 26, yes, 10, 12
    - 27, no, 3, 14
    - 28, no, 3, 9
    - 29, no, 11, 13
    - 30, yes, 5, 20
    - 31, no, 11, 18
    - 32, yes, 5, 4
    - 33, no, 6, 5
    - 34, no, 3, 20
    - 35, yes, 12, 17
    - 36, no, 4, 9
    - 37, no, 8, 8
    - 38, no, 12, 9
    - 39, yes, 6, 7
    - 40, yes, 2, 4
    - 41, yes, 6, 15
    - 42, yes, 9, 14
    - 43, yes, 4, 10
    - 44, no, 11, 19
    - 45, no, 8, 5
    - 46, no, 8, 8
    - 47, yes, 2, 16
    - 48, no, 4, 6
    - 49, yes, 4, 5
    - 50, yes, 1, 3
    - 51, yes, 5, 7
    - 52, yes, 10, 11
    - 53, no, 12, 2
