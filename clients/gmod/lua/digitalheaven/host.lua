-- The server's half: it dresses the player whose computer it runs on.
local models = DigitalHeaven.models

util.AddNetworkString(models.message)

-- The message is an export, or the name of a stock model to go back to.
net.Receive(models.message, function(_, sender)
  if not IsValid(sender) or not sender:IsListenServerHost() then return end
  local wish = util.JSONToTable(net.ReadString()) or {}
  local model = models.isExport(wish) and models.add(wish)
    or type(wish.stock) == "string" and player_manager.TranslatePlayerModel(wish.stock)
  if not model then return end
  util.PrecacheModel(model)
  sender:SetModel(model)
  sender:SetSkin(0)
  sender:SetupHands()
end)
