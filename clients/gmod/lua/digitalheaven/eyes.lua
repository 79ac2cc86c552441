-- Eyes that look and blink, by the model's key values. docs/playermodel.md lists those.
local bones = DigitalHeaven.bones
local eyes = {}
DigitalHeaven.eyes = eyes

local blinkSeconds = 0.22
--- An NPC looks at a player who is this near.
local nearEnough = 256

---@param text any
---@return string[]
local function wordsOf(text)
  local words = {}
  for word in tostring(text or ""):gmatch("%S+") do words[#words + 1] = word end
  return words
end

--- The farthest turns up, down, left and right, each as an axis in the bone's frame and an angle.
---@param text any
---@return { x: number, y: number, z: number, radians: number }[]?
local function posesOf(text)
  local words, poses = wordsOf(text), {}
  if #words ~= 16 then return nil end
  for first = 1, 13, 4 do
    local function part(offset) return tonumber(words[first + offset]) or 0 end
    local way = part(3) < 0 and -1 or 1
    local radians = 2 * math.acos(math.min(way * part(3), 1))
    poses[#poses + 1] = { x = way * part(0), y = way * part(1), z = way * part(2), radians = radians }
  end
  return poses
end

---@param entity Entity
---@param from Vector
---@return Vector?
local function gazeOf(entity, from)
  if entity:IsPlayer() then return entity:GetAimVector() end
  local toViewer = LocalPlayer():EyePos() - from
  return toViewer:Length() < nearEnough and toViewer:GetNormalized() or nil
end

--- Gives how far up it looks, from -1 to 1.
---@param entity Entity
---@param bone integer
---@param poses table[]
---@return number
local function look(entity, bone, poses)
  local rest = entity:GetBoneMatrix(bone)
  local gaze = rest and gazeOf(entity, rest:GetTranslation())
  if not gaze then return 0 end
  local forward, left, up = rest:GetForward(), rest:GetRight() * -1, rest:GetUp()
  if gaze:Dot(forward) < 0 then return 0 end
  ---@param pose table
  ---@param radians number
  local function toward(pose, radians)
    if pose.radians < 1e-3 then return 0 end
    local share = math.min(math.abs(radians) / pose.radians, 1)
    bones.turn(entity, bone, (forward * pose.x + left * pose.y + up * pose.z):GetNormalized(), share * pose.radians)
    return share
  end
  local pitch = math.asin(math.Clamp(gaze:Dot(up:GetNormalized()), -1, 1))
  local yaw = math.atan2(gaze:Dot(left), gaze:Dot(forward))
  local height = pitch > 0 and toward(poses[1], pitch) or -toward(poses[2], pitch)
  toward(poses[yaw > 0 and 3 or 4], yaw)
  return height
end

--- GetFlexIDByName also takes a name that only begins like this one.
---@param entity Entity
---@param name any
---@return integer?
local function flexOf(entity, name)
  for flex = 0, entity:GetFlexNum() - 1 do
    if name and entity:GetFlexName(flex) == tostring(name) then return flex end
  end
end

--- A shape that shuts both eyes, or else the shapes for each.
---@param entity Entity
---@param keys table<string, any>
---@return integer[]
local function blinkFlexesOf(entity, keys)
  local sides, both, each = wordsOf(keys.eyeblinkeyes), {}, {}
  for index, name in ipairs(wordsOf(keys.eyeblink)) do
    local flexes = sides[index] == "both" and both or each
    flexes[#flexes + 1] = flexOf(entity, name)
  end
  return #both > 0 and both or each
end

--- Gives what turns an entity's eyes once it is posed, and what sets its lids each frame.
---@param entity Entity
---@param keys table<string, any> The model's `digitalheaven` block.
---@return fun(), fun()
function eyes.driversFor(entity, keys)
  local blinks, nativeOff = blinkFlexesOf(entity, keys), flexOf(entity, keys.eyeblinkoff)
  local lidUp, lidDown = flexOf(entity, keys.eyelookup), flexOf(entity, keys.eyelookdown)
  local turning = {}
  for _, side in ipairs({ "left", "right" }) do
    local bone = keys["eye" .. side] and entity:LookupBone(tostring(keys["eye" .. side]))
    if bone then turning[bone] = posesOf(keys["eyepose" .. side]) end
  end
  local height, nextBlink = 0, CurTime() + math.Rand(0.5, 3)

  local function turn()
    for bone, poses in pairs(turning) do height = look(entity, bone, poses) end
  end
  local function moveLids()
    local share = (CurTime() - nextBlink) / blinkSeconds
    if share > 1 then nextBlink = CurTime() + math.Rand(1.5, 5) end
    local shut = share > 0 and share < 1 and math.min(1.3 * math.sin(share * math.pi), 1) or 0
    if nativeOff then entity:SetFlexWeight(nativeOff, 1) end
    for _, blink in ipairs(blinks) do entity:SetFlexWeight(blink, shut) end
    if lidUp then entity:SetFlexWeight(lidUp, math.max(height, 0) * (1 - shut)) end
    if lidDown then entity:SetFlexWeight(lidDown, math.max(-height, 0) * (1 - shut)) end
  end
  return turn, moveLids
end
