-- Valve's animations move a pelvis and feet by a stock player's inches. This scales those moves to the avatar's legs.
local bones = DigitalHeaven.bones
local body = {}
DigitalHeaven.body = body

--- ValveBiped's, at rest.
local stockHips, stockAnkle = 38.567, 4.28

--- Bends a leg until its foot is at `target`, or as near as it reaches. The foot keeps its angle.
---@param entity Entity
---@param leg integer[] Thigh, calf and foot.
---@param target Vector
local function plant(entity, leg, target)
  local thigh, calf, foot = unpack(leg)
  local hip, knee, ankle = bones.placeOf(entity, thigh), bones.placeOf(entity, calf), bones.placeOf(entity, foot)
  local upper, lower = (knee - hip):Length(), (ankle - knee):Length()
  local way = (target - hip):GetNormalized()
  local reach = math.Clamp((target - hip):Length(), math.abs(upper - lower) + 0.01, upper + lower - 0.01)
  -- The knee keeps to the side that it is on. A straight one goes forwards.
  local line = (ankle - hip):GetNormalized()
  local side = knee - hip - line * line:Dot(knee - hip) + entity:GetForward() * 0.05
  side = (side - way * way:Dot(side)):GetNormalized()
  local along = (upper ^ 2 - lower ^ 2 + reach ^ 2) / (2 * reach)
  local kneeTarget = hip + way * along + side * math.sqrt(math.max(upper ^ 2 - along ^ 2, 0))
  local firstAxis, first = bones.aim(entity, thigh, calf, kneeTarget)
  local secondAxis, second = bones.aim(entity, calf, foot, hip + way * reach)
  if secondAxis then bones.turn(entity, foot, secondAxis, -second) end
  if firstAxis then bones.turn(entity, foot, firstAxis, -first) end
end

--- Gives what poses an entity of this model, or nil if it needs nothing.
---@param entity Entity
---@param keys table<string, any> The model's `digitalheaven` block.
---@return fun()?
function body.poserFor(entity, keys)
  local ratio, ankle = tonumber(keys.hipratio) or 1, tonumber(keys.ankle) or stockAnkle
  if keys.proportions == "hl2" or math.abs(ratio - 1) < 0.01 then return nil end
  local function bone(name) return entity:LookupBone("ValveBiped.Bip01_" .. name) end
  local pelvis, legs = bone("Pelvis"), {}
  for _, side in ipairs({ "L_", "R_" }) do
    local thigh, calf, foot = bone(side .. "Thigh"), bone(side .. "Calf"), bone(side .. "Foot")
    if not (pelvis and thigh and calf and foot) then return nil end
    legs[#legs + 1] = { thigh, calf, foot }
  end

  return function()
    -- A seat holds the pelvis where it is.
    if entity:IsPlayer() and entity:InVehicle() then return end
    local ground, size, hips = entity:GetPos(), entity:GetModelScale(), bones.placeOf(entity, pelvis)
    local targets = {}
    for index, leg in ipairs(legs) do
      local foot = bones.placeOf(entity, leg[3])
      if not (hips and foot) then return end
      local step = (foot - ground) * ratio
      targets[index] = ground + step + Vector(0, 0, (ankle - stockAnkle * ratio) * size)
    end
    -- The model's own layer has already raised it by the difference at rest.
    local fromRest = hips - ground - Vector(0, 0, stockHips * ratio * size)
    bones.shift(entity, pelvis, fromRest * (ratio - 1))
    for index, leg in ipairs(legs) do plant(entity, leg, targets[index]) end
  end
end
