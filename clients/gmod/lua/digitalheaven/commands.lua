local wardrobe = DigitalHeaven.wardrobe

local function printAvatars()
  for _, avatar in ipairs(wardrobe.avatars) do print(avatar.name, avatar.state, avatar.id) end
end

--- The console cuts a barcode at its colon, so this takes the whole line.
---@param line string
local function wear(_, _, _, line)
  local wanted = line:match('^[%s"]*(.-)[%s"]*$'):lower()
  wardrobe.refresh(function()
    for _, avatar in ipairs(wardrobe.avatars) do
      if avatar.id:lower() == wanted or avatar.name:lower() == wanted then return wardrobe.wear(avatar.id) end
    end
    print("Name one of these:")
    printAvatars()
  end)
end

concommand.Add("dh_list", function() wardrobe.refresh(printAvatars) end, nil, "Lists the shared avatars.")
concommand.Add("dh_wear", wear, nil, "Exports an avatar, by its name or id, and puts it on.")
concommand.Add("dh_cancel", wardrobe.cancel, nil, "Cancels the export.")
concommand.Add("dh_remove", wardrobe.takeOff, nil, "Goes back to the model from before.")
