"""Solutions for notebook 1."""

from exercises import check

# 1.1
answer = "slot_con_cuisine_food"
check("1.1", answer)


# 1.2
answer = "Umber is a pub with a lovely garden."
check("1.2", answer)


# 1.3
def better_template(values):
    article = "an" if values["food"][0] in "AEIOU" else "a"
    where = f" in the {values['area']} area" if "area" in values else ""
    return f"{values['name']} is {article} {values['food']} {values['eatType']}{where}."


check("1.3", better_template)
