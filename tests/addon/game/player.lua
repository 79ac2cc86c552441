-- The one player. A test gives it its bones and flex controllers, and reads what the addon made of them.
local disk, geometry = require("disk"), require("geometry")
local Vector = geometry.Vector

local player = {
  isHost = true, model = "models/player/kleiner.mdl", aim = { 0, -1, 0 },
  bones = {}, flexes = {}, weights = {}, callbacks = {},
}

function player.IsPlayer() return true end
function player.InVehicle() return false end
function player.GetModelScale() return 1 end
function player.GetPos() return Vector(0, 0, 0) end
function player.GetForward() return Vector(0, -1, 0) end
function player:GetAimVector() return Vector(unpack(self.aim)):GetNormalized() end
function player:IsListenServerHost() return self.isHost end
function player:GetModel() return self.model end
function player:SetSkin(skin) self.skin = skin end
function player:SetupHands() self.handsFor = self.model end
function player:SetModel(model)
  assert(disk.mounted[model] or model:find("^models/player/"), model .. " is not mounted")
  self.model = model
end

function player:LookupBone(name)
  for index, bone in ipairs(self.bones) do
    if bone.name == name then return index - 1 end
  end
end
function player:GetBoneName(id) return self.bones[id + 1].name end
function player:GetBoneMatrix(id) return geometry.Matrix(self.bones[id + 1].columns) end
function player:SetBoneMatrix(id, matrix) self.bones[id + 1].columns = geometry.Matrix(matrix) end
function player:GetChildBones(id)
  local children = {}
  for index, bone in ipairs(self.bones) do children[#children + 1] = bone.parent == id and index - 1 or nil end
  return children
end

function player:GetFlexNum() return #self.flexes end
function player:GetFlexName(id) return self.flexes[id + 1] end
function player:SetFlexWeight(id, weight) self.weights[self.flexes[id + 1]] = weight end

function player:AddCallback(name, callback)
  assert(name == "BuildBonePositions")
  self.callbacks[#self.callbacks + 1] = callback
  return #self.callbacks
end
function player:RemoveCallback(_, id) self.callbacks[id] = function() end end

return player
