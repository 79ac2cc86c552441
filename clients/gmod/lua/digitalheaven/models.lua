-- Mounts and registers an export. The client and the server each have their own lists.
local models = { message = "digitalheaven_wear" }
DigitalHeaven.models = models

---@class Export
---@field id string
---@field name string
---@field hash string
---@field hands boolean
---@field npc boolean

local mounted = {}

--- What `cl_playermodel` calls an avatar.
---@param id string
---@return string
function models.nameOf(id)
  return "dh_" .. id:lower():gsub("[^%w]+", "_"):sub(-40) .. "_" .. util.CRC(id)
end

--- It came through a file or the network, which others can write to.
---@param export any
---@return boolean
function models.isExport(export)
  return type(export) == "table" and type(export.id) == "string" and type(export.name) == "string"
    and type(export.hash) == "string" and export.hash:find("^%x+$") ~= nil
end

---@param export Export
---@param model string
local function addNpcs(export, model)
  local kinds = {
    friendly = { citizentype = 4 },
    hostile = { citizentype = 4, SquadName = "overwatch", Hostile = "1" },
  }
  for kind, keyValues in pairs(kinds) do
    list.Set("NPC", models.nameOf(export.id) .. "_" .. kind, {
      Name = export.name .. " (" .. kind .. ")",
      Class = "npc_citizen",
      Category = "DigitalHeaven",
      Model = model,
      KeyValues = keyValues,
      Weapons = { "weapon_pistol", "weapon_smg1", "weapon_ar2", "weapon_shotgun" },
    })
  end
end

--- Gives the playermodel, or nil if its file cannot be mounted.
---@param export Export
---@return string?
function models.add(export)
  mounted[export.hash] = mounted[export.hash] or game.MountGMA("data/digitalheaven/avatars/" .. export.hash .. ".gma")
  if not mounted[export.hash] then return nil end
  local name, stem = models.nameOf(export.id), "models/digitalheaven/" .. export.hash
  player_manager.AddValidModel(name, stem .. ".mdl")
  -- An earlier export's hands must not stay under this name.
  local hands = export.hands and stem .. "_arms.mdl" or "models/weapons/c_arms_citizen.mdl"
  player_manager.AddValidHands(name, hands, 0, "0000000")
  if export.npc then addNpcs(export, stem .. "_npc.mdl") end
  return stem .. ".mdl"
end
