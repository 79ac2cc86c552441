-- Each file adds its part to this table.
DigitalHeaven = {}

local clientParts = { "mailbox", "wardrobe", "commands", "menu", "bones", "body", "eyes", "rigs" }

AddCSLuaFile("digitalheaven/models.lua")
include("digitalheaven/models.lua")
for _, part in ipairs(clientParts) do
  local path = "digitalheaven/" .. part .. ".lua"
  if SERVER then AddCSLuaFile(path) else include(path) end
end
if SERVER then include("digitalheaven/host.lua") end
