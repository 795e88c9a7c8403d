"""The 256 table words, one for each value of a byte. `protocol/words.txt` has the same list."""

_TEXT = """
acorn album almond anchor angel ankle apple apron arrow atlas attic badger bagel balloon bamboo banjo
barrel basket beaver bell berry bicycle biscuit blanket bonfire boot bottle bridge broom bubble bucket
butter cabin cactus camel candle canoe canyon carpet carrot castle cello cheese cherry chimney circus
cloud clover cobra coconut coffee comet compass copper cotton cowboy crayon cricket crown crystal
cushion daisy dentist diamond dolphin donkey dragon drum eagle echo elbow elephant engine falcon feather
fiddle finger flag flute forest fossil fountain fox galaxy garden garlic ghost ginger giraffe glacier
glove goblin goose gorilla grape guitar hammer harbor hazel hedgehog helmet hippo honey horizon husky
igloo insect island ivory jacket jaguar jelly jigsaw judge jungle kangaroo kettle kitten kiwi koala
ladder lagoon lantern laser lemon leopard library lion lizard llama lobster magnet mammoth mango maple
marble meadow mermaid mirror monkey mosaic muffin mushroom napkin nectar needle ninja noodle nutmeg
oasis ocean octopus olive onion opera orange orbit ostrich otter oven oyster paddle panda parrot peanut
pebble pelican pencil penguin pepper piano picnic pillow pirate pizza planet plum pony popcorn potato
pretzel pumpkin puzzle pyramid quartz queen quilt rabbit radio rainbow raven ribbon river robot rocket
ruby salad salmon sandal satchel scarf scooter shadow shark sheriff shovel silver skate snail snowman
sofa spider spinach sponge squirrel statue sugar summer swan sweater tadpole taxi teapot temple thunder
tiger toast tomato tornado tractor trumpet tulip tunnel turtle umbrella unicorn valley vanilla velvet
village violin volcano waffle wagon walnut walrus wasp weasel whistle window wizard wolf yacht yogurt
zebra zipper
"""

WORDS = tuple(_TEXT.split())
