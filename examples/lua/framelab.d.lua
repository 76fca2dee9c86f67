---@meta
-- framelab's API, for the Lua language server. It is made from the bindings, so do not edit it.

---@alias HookPoint
---| "Boot.mainLoop" # All of a frame but its input and its showing.
---| "Boot.update" # Both sweeps of the process tree, the disposal of destroyed processes, and the mods' frame event.
---| "Boot.render" # Draws the picture.
---| "HSprite.draw" # Adds one sprite to the draw list. Tile layers and particles bypass it.
---| "Main.update" # The application's own work, outside the game: the store, and changing level.
---| "Steam.sync" # Reports the run's statistics to the store.
---| "ControllerAccess.getMovementSticks" # The stick's x and y, each from -1 to 1. Down is positive.
---| "HealFlask.isEnabled" # Whether the hero can drink from his flask.
---| "Level.update" # Culling, every preUpdate, pushing apart, and the fixed steps that are due.
---| "Entity.canUpdate" # Whether an entity is updated: it always is, or it is in the game and near the screen.
---| "Mob.canUpdate" # Whether a mob is updated: as any entity is, and also while it has a target.
---| "Hero.preUpdate" # The hero's work in each frame, before any fixed step: his footing, turning, ladders and weapons.
---| "Mob.preUpdate" # A mob's work in each frame, before any fixed step.
---| "Entity.preUpdate" # An entity's work in each frame, before any fixed step: the flash of a hit fades.
---| "HeroWeaponsManager.updateWeapon" # Starts an attack with the weapon in a slot, if its key was pressed and the hero is free.
---| "Hero.fixedUpdate" # One fixed step of the hero: steering, physics, his hurtbox, weapons and flask.
---| "Hero.move" # Sets the hero's velocity for a fixed step, from the stick's x and y and the presses.
---| "Entity.fixedUpdate" # One fixed step of physics: gravity, then the move in sub-steps.
---| "Entity.updatePositionXY" # Moves an entity by at most a third of a cell, x before y, and stops it at the tiles.
---| "Hero.updateBodyHeight" # Fits the height of the hero's hurtbox to what he is doing.
---| "Mob.fixedUpdate" # One fixed step of a mob: its mind, then its physics.
---| "Mob.think" # A mob's decision in a fixed step: to patrol, chase, wind up or strike.
---| "Shot.fixedUpdate" # One fixed step of an arrow or a grenade.
---| "Loot.fixedUpdate" # One fixed step of a piece of loot, which the hero picks up once it has landed.
---| "Door.fixedUpdate" # One fixed step of a door, which opens or shuts as its lock says.
---| "Fixture.fixedUpdate" # One fixed step of a switch, teleport, tablet, merchant, chest or exit.
---| "HiddenTrigger.fixedUpdate" # One fixed step of a hidden trigger: it raises dust under the hero, and gold the first time.
---| "Entity.takeHit" # Hits an entity with this damage, towards this side, and says whether that hurt it.
---| "Mob.onDamage" # Wounds a mob with this damage, towards this side.
---| "Mob.onDie" # Takes a mob that has no life left out of the game, and scatters its loot.
---| "Hero.onDamage" # Wounds the hero with this damage, towards this side.
---| "Hero.onDie" # Brings back the hero, who has no life left.
---| "Tutorial.tryToStart" # Starts a hint if it is due and has not been given: 0 is on moving and 1 on healing.
---| "Level.postUpdate" # Every postUpdate, every spriteUpdate, and the removal of what has left the game.
---| "Hero.postUpdate" # The hero's work in each frame, after every update: his pose and his flame.
---| "HeroHead.updateHeadFx" # Feeds the flame on the hero's head, which leans away from the stick's x.
---| "Mob.postUpdate" # A mob's work in each frame, after every update.
---| "Entity.postUpdate" # An entity's work in each frame, after every update: its animation plays on.
---| "Entity.spriteUpdate" # Moves an entity's sprites to it, part of the way from its last fixed step to this one.
---| "HUD.postUpdate" # Brings every widget of the HUD up to date.
---| "ItemMetaManager.hasUnlockedItem" # Whether the collector has unlocked an item: 0 is the bow and 1 the bomb.
---| "Loading.isFrameDue" # Whether the loading screen should get a frame now.

---Handlers on the game's functions. Each call of a hooked function pays the loader's toll: a cost for crossing into the mod, whatever its handler does.
---@class HookId
Hook = {}

---Puts `handler` in front of the hook point `name`. It is called with `orig` and the point's arguments, and returns the point's results. It may call `orig`, with those or other arguments, or skip it. The handler added last runs first.
---@param name HookPoint
---@param handler function
---@return HookId
---@overload fun(name: "Boot.mainLoop", handler: (fun(orig: (fun())))): HookId
---@overload fun(name: "Boot.update", handler: (fun(orig: (fun())))): HookId
---@overload fun(name: "Boot.render", handler: (fun(orig: (fun())))): HookId
---@overload fun(name: "HSprite.draw", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Main.update", handler: (fun(orig: (fun())))): HookId
---@overload fun(name: "Steam.sync", handler: (fun(orig: (fun())))): HookId
---@overload fun(name: "ControllerAccess.getMovementSticks", handler: (fun(orig: (fun(): number, number)): number, number)): HookId
---@overload fun(name: "HealFlask.isEnabled", handler: (fun(orig: (fun(): boolean)): boolean)): HookId
---@overload fun(name: "Level.update", handler: (fun(orig: (fun())))): HookId
---@overload fun(name: "Entity.canUpdate", handler: (fun(orig: (fun(a: Unit): boolean), a: Unit): boolean)): HookId
---@overload fun(name: "Mob.canUpdate", handler: (fun(orig: (fun(a: Unit): boolean), a: Unit): boolean)): HookId
---@overload fun(name: "Hero.preUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Mob.preUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Entity.preUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "HeroWeaponsManager.updateWeapon", handler: (fun(orig: (fun(a: Unit, b: integer)), a: Unit, b: integer))): HookId
---@overload fun(name: "Hero.fixedUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Hero.move", handler: (fun(orig: (fun(a: Unit, b: number, c: number)), a: Unit, b: number, c: number))): HookId
---@overload fun(name: "Entity.fixedUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Entity.updatePositionXY", handler: (fun(orig: (fun(a: Unit, b: number, c: number)), a: Unit, b: number, c: number))): HookId
---@overload fun(name: "Hero.updateBodyHeight", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Mob.fixedUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Mob.think", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Shot.fixedUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Loot.fixedUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Door.fixedUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Fixture.fixedUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "HiddenTrigger.fixedUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Entity.takeHit", handler: (fun(orig: (fun(a: Unit, b: number, c: number): boolean), a: Unit, b: number, c: number): boolean)): HookId
---@overload fun(name: "Mob.onDamage", handler: (fun(orig: (fun(a: Unit, b: number, c: number)), a: Unit, b: number, c: number))): HookId
---@overload fun(name: "Mob.onDie", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Hero.onDamage", handler: (fun(orig: (fun(a: Unit, b: number, c: number)), a: Unit, b: number, c: number))): HookId
---@overload fun(name: "Hero.onDie", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Tutorial.tryToStart", handler: (fun(orig: (fun(a: integer): boolean), a: integer): boolean)): HookId
---@overload fun(name: "Level.postUpdate", handler: (fun(orig: (fun())))): HookId
---@overload fun(name: "Hero.postUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "HeroHead.updateHeadFx", handler: (fun(orig: (fun(a: Unit, b: number)), a: Unit, b: number))): HookId
---@overload fun(name: "Mob.postUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Entity.postUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "Entity.spriteUpdate", handler: (fun(orig: (fun(a: Unit)), a: Unit))): HookId
---@overload fun(name: "HUD.postUpdate", handler: (fun(orig: (fun())))): HookId
---@overload fun(name: "ItemMetaManager.hasUnlockedItem", handler: (fun(orig: (fun(a: integer): boolean), a: integer): boolean)): HookId
---@overload fun(name: "Loading.isFrameDue", handler: (fun(orig: (fun(): boolean)): boolean)): HookId
function Hook.add(name, handler) end

---Removes a handler, and says whether it was there. The loader's detour stays, and every call still pays for it.
---@param id HookId
---@return boolean
function Hook.remove(id) end

---Removes the loader's detour from a hook point that has no handler. Says whether the point now has no detour.
---@param name HookPoint
---@return boolean
function Hook.lift(name) end

---Declares the cost of work that your real mod does and this script does not.
---@class Cost
Cost = {}

---Bills `microseconds` of time, and `bytes` of garbage on the managed heap, to the running handler or callback. The time is modelled: nothing really waits, and on the wall clock it is shown separately.
---@param microseconds number
---@param bytes number?
function Cost.spend(microseconds, bytes) end

---The level. A `kind` is one that `Unit.kind` returns, and a search without one finds every kind. A search fills the table `into` if it is given one, and so makes no garbage.
---@class World
World = {}

---The hero, who lives on from level to level.
---@return Unit
function World.hero() end

---The camera.
---@return Camera
function World.camera() end

---Whether there is a level, and not the loading screen. When a level ends, its units die.
---@return boolean
function World.is_running() end

---Whether a place is inside a wall or a shut door.
---@param position Vector3
---@return boolean
function World.is_solid(position) end

---Spawns an enemy with its feet at `position`. Its `species` is `"zombie"`, `"archer"` or any other of the bestiary.
---@param species string
---@param position Vector3
---@param life number?
---@return Unit
function World.spawn(species, position, life) end

---Fires one of the hero's missiles. An `"arrow"` flies for 1.5 s or until it hits, and a `"grenade"` falls and then bursts.
---@param missile string
---@param position Vector3
---@param velocity Vector3
---@param damage number
---@return Unit
function World.shoot(missile, position, velocity, damage) end

---Removes a unit, with no death and no loot. The hero, doors and sprites cannot be removed.
---@param unit Unit
function World.destroy(unit) end

---Every unit of the level, oldest first.
---@param kind string?
---@param into Unit[]?
---@return Unit[]
function World.units(kind, into) end

---The units whose feet are within `radius` of `position`, oldest first.
---@param position Vector3
---@param radius number
---@param kind string?
---@param into Unit[]?
---@return Unit[]
function World.units_near(position, radius, kind, into) end

---The nearest unit within `radius` of `position`, if there is one.
---@param position Vector3
---@param radius number
---@param kind string?
---@return Unit?
function World.nearest(position, radius, kind) end

---Anything in the level, and any sprite. A unit is a weak id: it may be kept, compared and used as a key, and once it has died every function but `is_alive` and `id` raises an error.
---@class Unit
Unit = {}

---Whether the unit is still in the game.
---@param unit Unit
---@return boolean
function Unit.is_alive(unit) end

---A number that no other unit has had. Use it as a table's key if the mod must also run with `--bindings boxed`, where each call returns a new object for the same unit.
---@param unit Unit
---@return integer
function Unit.id(unit) end

---`"hero"`, `"enemy"`, `"shot"`, `"loot"`, `"door"`, `"fixture"`, `"trigger"`, `"breakable"` or `"sprite"`.
---@param unit Unit
---@return string
function Unit.kind(unit) end

---An enemy's name in the bestiary, such as `"zombie"`. Nil for any other unit.
---@param unit Unit
---@return string?
function Unit.species(unit) end

---Whether the unit is the hero or one of his shots.
---@param unit Unit
---@return boolean
function Unit.is_friendly(unit) end

---Whether the unit is near enough to the screen to be updated.
---@param unit Unit
---@return boolean
function Unit.is_awake(unit) end

---The unit that a sprite shows. Nil for scenery and the HUD.
---@param sprite Unit
---@return Unit?
function Unit.owner(sprite) end

---The middle of the unit's feet, as the last fixed step left them. For a sprite, its pivot.
---@param unit Unit
---@return Vector3
function Unit.position(unit) end

---Where the unit is drawn in this frame, between its last two fixed steps.
---@param unit Unit
---@return Vector3
function Unit.drawn_position(unit) end

---Moves the unit at once, within the level's bounds. If it is the hero, the guest game follows.
---@param unit Unit
---@param position Vector3
function Unit.set_position(unit, position) end

---The unit's velocity, in pixels a second.
---@param unit Unit
---@return Vector3
function Unit.velocity(unit) end

---Sets the unit's velocity. A creature's mind, or the guest game, may change it again in the next step.
---@param unit Unit
---@param velocity Vector3
function Unit.set_velocity(unit, velocity) end

---1 if the unit faces right, and -1 if it faces left.
---@param unit Unit
---@return integer
function Unit.facing(unit) end

---Turns the unit right if `side` is positive, and else left.
---@param unit Unit
---@param side number
function Unit.set_facing(unit, side) end

---Sets whether gravity pulls the unit. A unit that does not fall keeps the velocity that it is given.
---@param unit Unit
---@param falls boolean
function Unit.set_falls(unit, falls) end

---Whether the unit's last fixed step ended on a floor.
---@param unit Unit
---@return boolean
function Unit.is_on_ground(unit) end

---The width and height of the box in which the unit can be hit.
---@param unit Unit
---@return number
---@return number
function Unit.size(unit) end

---The unit's life, and its full life. The hero, enemies and breakables have life.
---@param unit Unit
---@return number
---@return number
function Unit.life(unit) end

---Gives back life, up to the full amount.
---@param unit Unit
---@param amount number
function Unit.heal(unit, amount) end

---Hits the unit through `Entity.takeHit`, and knocks it towards `side`, or else backwards. Says whether it was hurt.
---@param unit Unit
---@param amount number
---@param side number?
---@return boolean
function Unit.damage(unit, amount, side) end

---The unit that an enemy is chasing, if any.
---@param enemy Unit
---@return Unit?
function Unit.target(enemy) end

---Locks or unlocks an enemy's mind. While it is locked, the enemy notices nothing and decides nothing.
---@param enemy Unit
---@param is_locked boolean
function Unit.set_mind_locked(enemy, is_locked) end

---Multiplies the unit's colours by `0xRRGGBB` from now on. With no colour, removes the tint.
---@param unit Unit
---@param colour integer?
function Unit.set_tint(unit, colour) end

---Creatures with scripted minds, which [run on several threads](actors.md).
---@class Actor
Actor = {}

---Gives an enemy the mind in the module `mind`, in place of its built-in one, from the next fixed step. The actor starts with a copy of the table `fields`, if one is given, and stays awake even far from the screen.
---@param enemy Unit
---@param mind string
---@param fields table?
function Actor.add(enemy, mind, fields) end

---Gives the unit its built-in mind back, and says whether it was an actor.
---@param unit Unit
---@return boolean
function Actor.remove(unit) end

---Whether the unit is alive, and has a mind from this mod.
---@param unit Unit
---@return boolean
function Actor.is_actor(unit) end

---Calls the actor's `method` with copies of the other arguments, as the next step begins. The sender does not wait, and a message for an actor that has died by then is dropped.
---@param actor Unit
---@param method string
---@param ... any
function Actor.send(actor, method, ...) end

---Only in a mind: the other actors within `radius` as this step began, nearest first, and at most `most` of them. It fills the table `into` if one is given, and does not suspend the mind.
---@param radius number
---@param most integer?
---@param into Unit[]?
---@return Unit[]
function Actor.near(radius, most, into) end

---A copy of one of the actor's fields. Not for use in a mind, which reads `other.field`, nor in a hook that a mind triggers.
---@param actor Unit
---@param field string
---@return any
function Actor.get(actor, field) end

---What is in view. `World.camera()` returns the camera.
---@class Camera
Camera = {}

---The middle of the view, in the level.
---@param camera Camera
---@return Vector3
function Camera.position(camera) end

---Moves the view at once. From the next frame it eases back to the hero.
---@param camera Camera
---@param position Vector3
function Camera.set_position(camera, position) end

---Where a place in the level is on the screen.
---@param camera Camera
---@param position Vector3
---@return Vector3
function Camera.world_to_screen(camera, position) end

---Where a place on the screen is in the level.
---@param camera Camera
---@param position Vector3
---@return Vector3
function Camera.screen_to_world(camera, position) end

---The keys, by the names that a plan uses: `"Left"`, `"Space"`, `"X"`, `"LeftShift"`, `"Numpad4"`.
---@class Keyboard
Keyboard = {}

---Whether the key is down in this frame.
---@param key string
---@return boolean
function Keyboard.down(key) end

---Whether the key went down in this frame.
---@param key string
---@return boolean
function Keyboard.pressed(key) end

---Drawing over the game, for one frame, in the screen's pixels. A colour is `0xRRGGBB`, white if it is left out, and an opacity is from 0 to 1. Pixels are billed like the game's own.
---@class Gui
Gui = {}

---Fills a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param colour integer?
---@param opacity number?
function Gui.rect(x, y, width, height, colour, opacity) end

---Writes a line of ASCII, with its top left corner at `x`, `y`. A character is 6 x 8 pixels. A number is written with at most two decimals, and allocates no string.
---@param x number
---@param y number
---@param text string|number
---@param colour integer?
function Gui.text(x, y, text, colour) end

---The screen's width and height.
---@return integer
---@return integer
function Gui.size() end

---Effects in the level, which end by themselves. An `Effect` is a weak id, like a unit.
---@class Effect
Fx = {}

---Throws sparks out from a place: 10, unless a `count` is given.
---@param position Vector3
---@param colour integer?
---@param count integer?
function Fx.burst(position, colour, count) end

---Starts text that floats up from a place, for a second unless `seconds` are given.
---@param position Vector3
---@param text string|number
---@param colour integer?
---@param seconds number?
---@return Effect
function Fx.label(position, text, colour, seconds) end

---Whether the effect is still showing.
---@param effect Effect
---@return boolean
function Fx.is_alive(effect) end

---Moves the effect.
---@param effect Effect
---@param position Vector3
function Fx.set_position(effect, position) end

---Ends the effect now.
---@param effect Effect
function Fx.stop(effect) end

---The run's clock and seed. `os.clock` and `os.time` follow it too, so that runs repeat.
---@class Application
Application = {}

---Seconds from the start of the run to the start of this frame, on the run's clock.
---@return number
function Application.time() end

---The seconds that this frame simulates, which `update` is given too. With `"step"`, those of one fixed step: scale by that in a handler on a `fixedUpdate`.
---@param of string?
---@return number
function Application.dt(of) end

---This frame's number, from 0.
---@return integer
function Application.frame() end

---The run's seed, which `math.random` starts from.
---@return integer
function Application.seed() end

---Vectors are temporaries: they make no garbage, and last until the frame ends. They have `x`, `y` and `z`, which can be set, and `+`, `-`, and `*` and `/` with a number. `==` asks whether two are the same temporary, so use `Vector3.equal`. In the game x goes right and y down, in pixels, and z is ignored.
---@class Vector3
---@field x number
---@field y number
---@field z number
---@operator add(Vector3): Vector3
---@operator sub(Vector3): Vector3
---@operator mul(number): Vector3
---@operator div(number): Vector3
---@operator unm: Vector3
---@overload fun(x: number, y: number, z: number?): Vector3
Vector3 = {}

---A new vector. `z` is 0 if it is left out.
---@param x number
---@param y number
---@param z number?
---@return Vector3
function Vector3.new(x, y, z) end

---(0, 0, 0).
---@return Vector3
function Vector3.zero() end

---The vector's x, y and z.
---@param v Vector3
---@return number
---@return number
---@return number
function Vector3.to_elements(v) end

---Whether all elements of the two vectors are equal.
---@param a Vector3
---@param b Vector3
---@return boolean
function Vector3.equal(a, b) end

---The vector's length.
---@param v Vector3
---@return number
function Vector3.length(v) end

---The square of the vector's length.
---@param v Vector3
---@return number
function Vector3.length_squared(v) end

---The distance between two points.
---@param a Vector3
---@param b Vector3
---@return number
function Vector3.distance(a, b) end

---The square of the distance between two points.
---@param a Vector3
---@param b Vector3
---@return number
function Vector3.distance_squared(a, b) end

---The same direction with a length of 1, or zero if the vector has no length.
---@param v Vector3
---@return Vector3
function Vector3.normalize(v) end

---The dot product.
---@param a Vector3
---@param b Vector3
---@return number
function Vector3.dot(a, b) end

---The cross product.
---@param a Vector3
---@param b Vector3
---@return Vector3
function Vector3.cross(a, b) end

---The point that is `t` of the way from `a` to `b`.
---@param a Vector3
---@param b Vector3
---@param t number
---@return Vector3
function Vector3.lerp(a, b, t) end

---The minimum, element by element.
---@param a Vector3
---@param b Vector3
---@return Vector3
function Vector3.min(a, b) end

---The maximum, element by element.
---@param a Vector3
---@param b Vector3
---@return Vector3
function Vector3.max(a, b) end

---The product, element by element.
---@param a Vector3
---@param b Vector3
---@return Vector3
function Vector3.multiply_elements(a, b) end

---A place to keep a vector from frame to frame. Making one allocates; using one does not.
---@class Vector3Box
---@overload fun(v: Vector3?): Vector3Box
Vector3Box = {}

---A box that holds `v`, or zero.
---@param v Vector3?
---@return Vector3Box
function Vector3Box.new(v) end

---Puts `v` in the box.
---@param kept Vector3Box
---@param v Vector3
function Vector3Box.store(kept, v) end

---What is in the box, as a new temporary.
---@param kept Vector3Box
---@return Vector3
function Vector3Box.unbox(kept) end

---The temporary vectors of this frame.
---@class Script
Script = {}

---How many temporary vectors are in use.
---@return integer
function Script.temp_count() end

---Rewinds to a count that `temp_count` returned in this frame. Every vector made since is then stale.
---@param count integer
function Script.set_temp_count(count) end
