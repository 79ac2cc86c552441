-- Moves bones after the game has posed them. Their matrices are in the world's frame, so children do not follow by
-- themselves.
local bones = {}
DigitalHeaven.bones = bones

--- Calls `change` with the matrix of a bone and of all below it.
---@param entity Entity
---@param bone integer
---@param change fun(matrix: VMatrix)
local function changeFrom(entity, bone, change)
  local matrix = entity:GetBoneName(bone) ~= "__INVALIDBONE__" and entity:GetBoneMatrix(bone)
  if matrix then
    change(matrix)
    entity:SetBoneMatrix(bone, matrix)
  end
  for _, child in ipairs(entity:GetChildBones(bone)) do changeFrom(entity, child, change) end
end

---@param entity Entity
---@param bone integer
---@return Vector?
function bones.placeOf(entity, bone)
  local matrix = entity:GetBoneMatrix(bone)
  return matrix and matrix:GetTranslation()
end

---@param entity Entity
---@param bone integer
---@param by Vector
function bones.shift(entity, bone, by)
  changeFrom(entity, bone, function(matrix) matrix:SetTranslation(matrix:GetTranslation() + by) end)
end

--- About its own place.
---@param entity Entity
---@param bone integer
---@param axis Vector Of unit length.
---@param radians number
function bones.turn(entity, bone, axis, radians)
  local pivot, cos, sin = bones.placeOf(entity, bone), math.cos(radians), math.sin(radians)
  if not pivot then return end
  ---@param way Vector
  local function turned(way) return way * cos + axis:Cross(way) * sin + axis * (axis:Dot(way) * (1 - cos)) end
  changeFrom(entity, bone, function(matrix)
    matrix:SetForward(turned(matrix:GetForward()))
    matrix:SetRight(turned(matrix:GetRight()))
    matrix:SetUp(turned(matrix:GetUp()))
    matrix:SetTranslation(pivot + turned(matrix:GetTranslation() - pivot))
  end)
end

--- Turns a bone so that its `child` lies toward `target`. Gives the turn's axis and angle, if it made one.
---@param entity Entity
---@param bone integer
---@param child integer
---@param target Vector
---@return Vector?, number?
function bones.aim(entity, bone, child, target)
  local pivot = bones.placeOf(entity, bone)
  local from, to = (bones.placeOf(entity, child) - pivot):GetNormalized(), (target - pivot):GetNormalized()
  local axis = from:Cross(to)
  if axis:Length() < 1e-6 then return nil end
  local radians = math.atan2(axis:Length(), from:Dot(to))
  bones.turn(entity, bone, axis:GetNormalized(), radians)
  return axis:GetNormalized(), radians
end
